local carom = require "carom"
local core = require "carom.core"
local scene = require "support.scene"

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

-- Returns a function that gives packed frames' numbers one by one, and then nil.
local function numbers_of(frames)
  return coroutine.wrap(function()
    local bits, held, value, shift = 0, 0, 0, 0
    for letter in frames.data:gmatch "[^=]" do
      bits, held = bits << 6 | ALPHABET:find(letter, 1, true) - 1, held + 6
      if held >= 8 then
        held = held - 8
        local byte = bits >> held & 255
        value, shift = value | (byte & 127) << shift, shift + 7
        if byte < 128 then
          coroutine.yield(value >> 1 ~ -(value & 1))
          value, shift = 0, 0
        end
      end
    end
  end)
end

-- Calls visit(step, poses) for each frame, with poses by body id.
local function play(frames, visit)
  local read, poses = numbers_of(frames), {}
  for _, step in ipairs(frames.steps) do
    local id = 0
    for _ = 1, read() do
      id = id + read()
      local x, y, angle = table.unpack(poses[id] or { 0, 0, 0 })
      poses[id] = { x + read() * frames.unit, y + read() * frames.unit, angle + read() * frames.angle_unit }
    end
    visit(step, poses)
  end
  assert.is_nil(read())
end

local function lives(list)
  local found = {}
  for i, item in ipairs(list) do
    found[i] = ("%s %d-%s"):format(item.body_name or item.kind or item.type, item.from, item.to or "")
  end
  return found
end

local function pile(options)
  local world = scene.ground(options)
  for i = 1, 12 do
    world:body { name = "crate", position = { i * 3, i * 12 }, angle = i, box = { 10, 8 }, friction = 0.5 }
  end
  return world
end

describe("the history", function()
  it("changes no result, however much it records and whenever it is read", function()
    local plain, watched = pile { keep_log = false }, pile()
    core.history_extend(watched)
    for _ = 1, 4 do
      plain:step(30)
      watched:step(30)
      core.history_filtered(watched, 10)
      core.history_approach(watched, "crate", "ground", 1, watched:steps())
      assert.equal(plain:digest(), watched:digest())
    end
    assert.is_nil(core.history_info(plain))
    assert.same({}, core.history_scene(plain).spans)
  end)

  it("has each shape for just the steps that saw it", function()
    local world = carom.world {}
    local function add(name)
      return world:body { name = name, position = { #world:bodies() * 50, 0 }, circle = 1 }
    end
    local first = add "first"
    add("unseen"):destroy()
    world:step(2)
    local second = add "second"
    world:on("step", function(step)
      if step == 4 then add "third" end
      if step == 5 then second:destroy() end
    end)
    world:step(3)
    first:set_filter { mask = 1 }
    first:set_filter { mask = 2 }
    world:step()
    first:set_filter { mask = 2 }
    world:step()
    add "late"
    local spans = core.history_scene(world).spans
    assert.same({ "first 0-5", "second 3-4", "third 4-", "first 6-" }, lives(spans))
    assert.same({ 2, true }, { spans[4].side.mask, spans[2].destroyed })
    assert.is_nil(spans[1].destroyed)
    assert.equal(spans[1].side, spans[3].side)
    assert.same({ kind = "circle", radius = 1, paths = { { 0, 0 } } }, spans[2].outline)
  end)

  it("has joints and links with their steps", function()
    local world = carom.world {}
    local a, b = world:body { circle = 1 }, world:body { position = { 9, 2 }, circle = 1 }
    world:step(2)
    local joint = world:joint { type = "pin", a = a, b = b, anchor_b = { 1, 0 }, collide = false }
    world:step(2)
    a:set_ignore(b)
    world:step(2)
    joint:destroy()
    world:step(2)
    a:set_ignore {}
    world:step(2)
    local past = core.history_scene(world)
    assert.same({ "pin 3-6" }, lives(past.joints))
    assert.same({ { 1, 0 }, { 9, 2, 0 } }, { past.joints[1].anchor_b, past.joints[1].pose_b })
    assert.same({ "joint 3-4", "ignore 5-8" }, lives(past.links))
  end)

  it("packs every pose to within half a unit, and thins them to fit", function()
    local world, truth = pile(), {}
    local lift = world:body { type = "static", position = { 500, 0 }, box = { 10, 2 } }
    for step = 1, 101 do
      if step > 1 then lift:set_position(500, step) end
      world:step()
      truth[step] = {}
      for _, body in ipairs(world:bodies(step > 1 and { "crate", lift } or "crate")) do
        local x, y = body:position()
        truth[step][body:id()] = { x, y, body:angle() }
      end
    end
    for max_bytes, stride in pairs { [100000] = 1, [3000] = 4 } do
      local frames = core.history_poses(world, max_bytes)
      assert.same({ stride, 0, 101 }, { frames.stride, frames.steps[1], frames.steps[#frames.steps] })
      assert.is_true(#frames.data <= max_bytes)
      play(frames, function(step, poses)
        for id, pose in pairs(truth[step] or {}) do
          scene.near_vector(pose, poses[id], frames.unit * 0.501)
          assert.near(pose[3], poses[id][3], frames.angle_unit * 0.501)
        end
      end)
    end
  end)

  it("keeps contact points only when asked", function()
    local world, crate, ground = scene.rest()
    core.history_extend(world)
    world:step()
    local frames = core.history_points(world, 1000)
    local read = numbers_of(frames)
    assert.same({ 0, 1 }, frames.steps)
    assert.same({ 0, 1, ground:shapes()[1]:id(), crate:shapes()[1]:id() }, { read(), read(), read(), read() })
    scene.near_vector({ 0, 0 }, { read() * frames.unit, read() * frames.unit }, 0.2)
    assert.near(math.pi / 2, read() * frames.angle_unit, 1e-3)

    world = scene.rest()
    world:step()
    assert.same({ 0 }, core.history_points(world, 1000).steps)
  end)

  it("keeps the points of a large pile for the last step only", function()
    local world = scene.ground()
    core.history_extend(world)
    for i = 1, 257 do
      world:body { position = { i * 3, 0.99 }, circle = 1 }
    end
    world:step(3)
    assert.same({ 0, 3 }, core.history_points(world, 100000).steps)
  end)

  it("gives the present scene without a log", function()
    local world = scene.rest { keep_log = false }
    world:step()
    local now = core.history_present(world)
    assert.same({ "ground 0-", "crate 0-" }, lives(now.spans))
    assert.equal(8, #now.spans[2].outline.paths[1])
    scene.near_vector({ 0, 1 }, { now.points[1].nx, now.points[1].ny }, 1e-6)
  end)

  it("breaks a trail at a teleport, but not at a turn", function()
    local world = carom.world {}
    world:body { circle = 1, position = { 0, 50 } }
    local ball = world:body { name = "ball", velocity = { 60, 0 }, circle = 1 }
    world:step()
    ball:set_angle(1)
    world:step()
    ball:set_position(10, 5)
    world:step(2)
    ball:destroy()
    world:step()
    local trails =
      { { body = 2, points = { 0, 0, 1, 0, 2, 0 } }, { body = 2, points = { 10, 5, 11, 5, 12, 5 } } }
    assert.same(trails, core.history_trails(world, "*", 0, 5))
    assert.same({ { body = 2, points = { 11, 5, 12, 5 } } }, core.history_trails(world, ball, 3, 5))
  end)

  it("stops when changes outgrow their budget, and explanations say so", function()
    local layers = {}
    for i = 1, 256 do
      layers[i] = "layer" .. i
    end
    local world = carom.world { filters = { layers = layers } }
    local near = world:body { name = "near", circle = 1, layer = "layer1" }
    world:body { name = "far", position = { 100, 0 }, circle = 1, layer = "layer1" }
    -- Each pair table takes 64 KB of the 32 MB.
    local setup = require("carom.filters.world").setup_of(world)
    world:on("step", function()
      core.set_layers(world, setup.layers, setup.relations)
    end)
    world:step(520)
    world:body { name = "late", position = { 50, 0 }, circle = 1, layer = "layer1" }
    world:step()
    assert.equal(510, core.history_info(world).last)
    local expect = carom.expect(world)
    expect:no_contact("near", "late")
    scene.refuses(function()
      expect:contact("near", "far")
    end, "closest recorded gap was 98", "the history ran out of room after step 510")
    near:destroy()
    expect:no_contact("near", "far")
    scene.refuses(function()
      expect:no_contact("near", "late")
    end, "cannot tell whether near and late ever existed at the same time")
  end)
end)
