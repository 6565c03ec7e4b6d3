local carom = require "carom"
local core = require "carom.core"
local scene = require "support.scene"

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

-- Returns a function that gives packed frames' numbers one by one, each with its bits as written, and then
-- nil.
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
          coroutine.yield(value >> 1 ~ -(value & 1), value)
          value, shift = 0, 0
        end
      end
    end
  end)
end

-- Packed frames as a list of { step, partial, entries }. An entry is its id and then its fields, which change
-- from those of the last entry with that id or, for points, of the entry before in the frame.
local function unpack_frames(packed, by_id)
  local read, frames, step, last = numbers_of(packed), {}, 0, {}
  for header in read do
    step = step + header // 2
    local frame, id = { step = step, partial = header % 2 == 1, entries = {} }, 0
    for i = 1, read() do
      id = id + read()
      local mask, before = select(2, read()), by_id and last[id] or not by_id and frame.entries[i - 1] or {}
      local entry = { id = id }
      for field = 1, 7 do
        entry[field] = (before[field] or 0) + (mask >> field - 1 & 1 == 1 and read() or 0)
      end
      frame.entries[i], last[id] = entry, entry
    end
    frames[#frames + 1] = frame
  end
  return frames
end

-- Calls visit(step, state_of) for each frame. state_of(id) gives a body's x, y, angle, vx, vy and spin.
local function play(packed, visit)
  local latest, unit = {}, packed.unit
  for _, frame in ipairs(unpack_frames(packed, true)) do
    for _, entry in ipairs(frame.entries) do
      latest[entry.id], entry.step = entry, frame.step
    end
    visit(frame.step, function(id)
      local key = latest[id]
      local steps, dx, dy, turn =
        frame.step - key.step, key[4] * unit / 512, key[5] * unit / 512, key[6] / 2048 / 64
      return {
        key[1] * unit + dx * steps,
        key[2] * unit + dy * steps,
        key[3] / 2048 + turn * steps,
        dx * 60,
        dy * 60,
        turn * 60,
      }
    end)
  end
end

local function steps_of(frames)
  local steps = {}
  for i, frame in ipairs(frames) do
    steps[i] = frame.step
  end
  return steps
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

  it("packs every pose and velocity to within their rounding, and thins them to fit", function()
    local world, truth, unit = pile(), {}, 1 / 16
    local lift = world:body { type = "static", position = { 500, 0 }, box = { 10, 2 } }
    local drifter = world:body {
      type = "kinematic",
      position = { 0, 900 },
      velocity = { 7.7, 1 },
      angular_velocity = 0.3,
      circle = 4,
    }
    for step = 1, 301 do
      if step > 1 and step < 50 then lift:set_position(500, step) end
      world:step()
      truth[step] = {}
      for _, body in ipairs(world:bodies { "crate", drifter, step > 1 and lift or nil }) do
        local x, y = body:position()
        local vx, vy = body:velocity()
        truth[step][body:id()] = { x, y, body:angle(), vx, vy, body:angular_velocity() }
      end
    end
    local whole = #core.history_keyframes(world, unit, math.huge).data
    for _, max_bytes in ipairs { whole + 4, whole // 3 } do
      local packed, last = core.history_keyframes(world, unit, max_bytes), nil
      assert.equal(max_bytes < whole, packed.stride > 1)
      assert.is_true(#packed.data <= max_bytes)
      play(packed, function(step, state_of)
        last = step
        for id, state in pairs(truth[step]) do
          for field, slack in ipairs { unit, unit, 2e-3, unit / 16, unit / 16, 1e-3 } do
            assert.near(state[field], state_of(id)[field], slack)
          end
        end
      end)
      assert.equal(301, last)
    end
  end)

  it("spends nothing on a body that coasts or lies still", function()
    local world = carom.world {}
    world:body { velocity = { 30, 7 }, angular_velocity = 2, circle = 1 }
    world:body { position = { -50, 0 }, circle = 1 }
    world:step(200)
    assert.equal(2, core.history_keyframes(world, 1 / 64, math.huge).entries)
  end)

  it("spends nothing on bodies that sleep", function()
    local world = scene.ground()
    core.history_extend(world)
    for i = 1, 100 do
      world:body { position = { i * 3 - 150, 1.5 }, box = { 2, 2 } }
    end
    world:step(200)
    world:step(20000)
    assert.equal(0, core.history_keyframes(world, 1 / 64, math.huge, 200).entries)
    assert.equal(0, core.history_points(world, 1 / 64, math.huge, 200).entries)
    assert.equal(1, core.history_info(world).stride)
  end)

  it("lets a body coast exactly to a bound, but not a hair past it", function()
    local world = carom.world {}
    local cart = world:body { name = "cart", position = { -3.3, 0 }, velocity = { 7.1, 0 }, circle = 1 }
    world:step(200)
    local expect, x = carom.expect(world), cart:position()
    expect:inside("cart", { right = x })
    scene.refuses(function()
      expect:inside("cart", { right = x - 1e-9 })
    end, "at step 200")
  end)

  it("leaves a body where it stopped moving, even between two frames that are kept", function()
    local world = carom.world {}
    for i = 1, 3000 do
      world:body { position = { i * 5, 100 }, velocity = { 0, 1 }, circle = 1 }
    end
    world:step(401)
    assert.is_true(core.history_info(world).stride >= 4)
    local ball = world:body { type = "static", circle = 1 }
    ball:set_type "dynamic"
    ball:set_velocity(60, 0)
    world:step(2)
    ball:set_type "static"
    world:step(600)
    play(core.history_keyframes(world, 1 / 64, math.huge), function(step, state_of)
      if step > 403 then assert.same({ 2, 0, 0, 0, 0, 0 }, state_of(ball:id())) end
    end)
  end)

  it("keeps contact points only when asked, with their impulses and who stands on whom", function()
    local world, crate, ground = scene.rest { sleep = false }
    core.history_extend(world)
    world:step(5)
    local frames = unpack_frames(core.history_points(world, 1 / 64, 1000))
    assert.same({ 1, 2, 3, 4, 5 }, steps_of(frames))
    local point = frames[5].entries[1]
    assert.same({ crate:shapes()[1]:id(), ground:shapes()[1]:id(), 1 }, { point.id, point[5], point[7] })
    scene.near_vector({ 0, 0 }, { point[1] / 64, point[2] / 64 }, 0.2)
    assert.same({ 0, -2048 }, { point[3], point[4] })
    local weight = crate:mass() * -select(2, world:gravity())
    assert.near(weight / 60, string.unpack("f", string.pack("i4", point[6] << 8)), weight / 600)

    world = scene.rest()
    world:step()
    assert.equal("", core.history_points(world, 1, 1000).data)
  end)

  it(
    "keeps the points of a large pile for the last step, and those of a body with its own name for all",
    function()
      local world = scene.ground { sleep = false }
      core.history_extend(world)
      for i = 1, 300 do
        world:body { name = i == 200 and "player" or "ball", position = { i * 3 - 450, 0.99 }, circle = 1 }
      end
      world:step(3)
      local found = {}
      for i, frame in ipairs(unpack_frames(core.history_points(world, 1, 100000))) do
        found[i] = { #frame.entries, frame.partial }
      end
      assert.same({ { 1, true }, { 1, true }, { 300, false } }, found)
    end
  )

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
