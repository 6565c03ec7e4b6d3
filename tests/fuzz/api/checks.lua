-- What must hold whatever a script does. Each check raises when it does not.
local checks = {}

--- A pair of shapes as one number that still reads as two: 3000012 is shapes 3 and 12.
local function key_of(event)
  return math.min(event.a_shape_id, event.b_shape_id) * 1000000 + math.max(event.a_shape_id, event.b_shape_id)
end

--- Notes a begin or a separate in `open`, where the two must take turns.
function checks.take_turns(open, event, where)
  local key, begins = key_of(event), event.event == "begin"
  if begins ~= not open[key] then
    error(("%s: a stray %s of shapes %s in step %d"):format(where, event.event, key, event.step))
  end
  open[key] = begins and event or nil
end

--- Errors must be carom's own words at the script's line, never a fault of Lua inside carom.
function checks.error_message(message)
  assert(type(message) == "string", "an error that is no string")
  local first_line = message:match "[^\n]*"
  assert(first_line:find "^[^[]*%.lua:%d+: ", "an error without the script's line: " .. message)
  assert(
    not first_line:find "attempt to [^y]" and not first_line:find "%[carom%]",
    "a fault inside carom: " .. message
  )
end

--- The log is in step order, finite and paired. Returns the contacts that it leaves open, and its length.
function checks.log(world)
  local open, step, events = {}, 0, world:events()
  for _, event in ipairs(events) do
    assert(event.step >= step, "the log goes back in time")
    step = event.step
    checks.take_turns(open, event, "the log")
    if event.event == "begin" then
      local x, y = table.unpack(event.normal)
      assert(math.abs(x * x + y * y - 1) < 1e-6, "a normal that is not of length 1")
      local sum = event.point[1] + event.point[2] + event.speed + event.impulse
      assert(math.abs(sum) < math.huge, "a number that is not finite")
    end
  end
  return open, #events
end

--- The contacts that bodies list are those that the log leaves open.
function checks.contacts(world, open)
  local listed = {}
  for _, body in ipairs(world:bodies()) do
    for _, touch in ipairs(body:contacts()) do
      local key = key_of { a_shape_id = touch.own_shape:id(), b_shape_id = touch.shape:id() }
      assert(open[key], "shapes " .. key .. " touch, but not in the log")
      listed[key] = true
    end
  end
  for key in pairs(open) do
    assert(listed[key], "shapes " .. key .. " touch only in the log")
  end
end

return checks
