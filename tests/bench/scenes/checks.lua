-- Whether a run of a scene gave a right answer. Every engine is judged by these same functions.
--
-- A check takes the run and the scene's count and steps, and returns what is wrong, or nil. `run.samples`
-- iterates over lists of { x, y }, starting before the first step. After the last, `run.contacts` is set.
local distance = require("bench.harness").distance

local checks = {}

-- Returns the index of the first body for which `is_right(now, start, index)` fails in a sample. If there is
-- none, returns nil and the last sample.
local function first_wrong(run, start, is_right)
  local last
  for sample in run.samples do
    for i, from in ipairs(start) do
      if not is_right(sample[i], from, i) then return i end
    end
    last = sample
  end
  return nil, last
end

-- A body has left once its centre is past the middle of a wall, which is 20 thick. The outer columns start
-- 5 from the walls.
function checks.bin(run)
  local start, left, right = run.samples(), math.huge, -math.huge
  for _, body in ipairs(start) do
    left, right = math.min(left, body.x - 15), math.max(right, body.x + 15)
  end
  local wrong = first_wrong(run, start, function(body)
    return body.x > left and body.x < right and body.y > -10
  end)
  return wrong and ("body %d left the bin"):format(wrong)
end

-- Each ball upsets its stack, and may upset the two beside it. The others stand.
function checks.props(run, count, steps)
  local start = run.samples()
  local wrong, last = first_wrong(run, start, function(box, from)
    return box.y > from.y // 200 * 200
  end)
  if wrong then return ("box %d fell through its shelf"):format(wrong) end
  local balls, upset = math.min(steps // 60, count), 0
  for middle = 2, #start, 3 do
    if distance(last[middle], start[middle]) > 1 then upset = upset + 1 end
  end
  if upset < balls or upset > 3 * balls then return ("%d balls upset %d stacks"):format(balls, upset) end
end

-- The steps that a bullet takes to come within 10 of any enemy, from a random place, aimed at a random one.
local function flight(enemies, width, height)
  local from, target =
    { x = width * math.random(), y = height * math.random() }, enemies[math.random(#enemies)]
  local nearest = distance(from, target)
  local dx, dy = (target.x - from.x) / nearest, (target.y - from.y) / nearest
  for _, enemy in ipairs(enemies) do
    local x, y = enemy.x - from.x, enemy.y - from.y
    local along, half_chord_squared = x * dx + y * dy, 100 - (x * dy - y * dx) ^ 2
    if half_chord_squared > 0 and along + math.sqrt(half_chord_squared) > 0 then
      nearest = math.min(nearest, along - math.sqrt(half_chord_squared))
    end
  end
  return math.max(1, math.ceil(nearest / (100 / 60)))
end

-- Sensors push nothing, and the hits are as many as geometry predicts. The engines respawn bullets in
-- different orders, so the prediction is a mean, and the margin allows for chance.
function checks.swarm(run, count, steps)
  local enemies = run.samples()
  local wrong = first_wrong(run, enemies, function(enemy, from)
    return distance(enemy, from) < 0.01
  end)
  if wrong then return ("enemy %d was pushed"):format(wrong) end
  math.randomseed(1)
  local TRIALS, scale, hits = 1000, math.sqrt(count / 5000), 0
  for _ = 1, TRIALS do
    local step = flight(enemies, 800 * scale, 600 * scale)
    while step <= steps do
      hits, step = hits + 1, step + flight(enemies, 800 * scale, 600 * scale)
    end
  end
  local expected = hits * count / TRIALS
  if math.abs(run.contacts - expected) > 0.06 * expected + 3 * math.sqrt(expected) then
    return ("%d hits, where %.0f are due"):format(run.contacts, expected)
  end
end

-- Each actor keeps to its own floor, walks, and jumps, which it does only after `pre_solve` has run.
function checks.platformer(run)
  local start, walked, jumped = run.samples(), {}, {}
  local wrong = first_wrong(run, start, function(actor, from, i)
    walked[i] = walked[i] or math.abs(actor.x - from.x) > 100
    jumped[i] = jumped[i] or actor.y > from.y + 5
    return actor.y > from.y - 8 and actor.y < from.y + 32
  end)
  if wrong then return ("actor %d left its floor"):format(wrong) end
  for i in ipairs(start) do
    if not (walked[i] and jumped[i]) then
      return ("actor %d never %s"):format(i, walked[i] and "jumped" or "walked")
    end
  end
end

-- From the hook to the last link's centre is 294.
function checks.chains(run)
  local wrong = first_wrong(run, run.samples(), function(link, from)
    return distance(link, { x = from.x - 294, y = from.y }) <= 294 * 1.01
  end)
  return wrong and ("rope %d stretched over 1%%"):format(wrong)
end

-- Each world gives two samples: its start and its end. The ball moves a box, and all stay above ground.
function checks.small(run)
  for start in run.samples do
    local last = run.samples()
    for _, body in ipairs(last) do
      if body.y <= 0 then return "a body fell through the ground" end
    end
    if distance(last[2], start[2]) <= 1 then return "a ball did not move the box that it hit" end
  end
end

return checks
