--- `world:tiles`: a map drawn with characters.

local grid_bodies = require "carom.import.grid_bodies"
local input = require "carom.import.input"

local KEYS = { "name", "size", "origin", "rows", "legend" }

---@param options table
---@return carom.import.Frame
local function frame_of(options)
  local frame = { x = 0, y = 0 }
  if type(options.size) == "table" then
    frame.width, frame.height = input.vector(options, "size", input.size)
  else
    frame.width = input.size(options, "size")
    frame.height = frame.width
  end
  if options.origin ~= nil then
    frame.x, frame.y = input.vector(options, "origin", input.number)
  end
  return frame
end

---@param world carom.World
---@param label string
---@param entry any
---@param name? string
---@param frame carom.import.Frame
---@return carom.import.Kind
local function kind_of(world, label, entry, name, frame)
  if type(entry) ~= "table" then
    input.refuse("expected a table of shape options, or false for nothing, got %s", input.show(entry))
  end
  if entry.position ~= nil then input.refuse "a tile stands where it is drawn; move its shape with offset" end
  local options = input.merged({ name = name, type = entry.character and "dynamic" or "static" }, entry)
  options.merge = nil
  if not grid_bodies.geometry_of(options) then options.box = { frame.width, frame.height } end
  local merge = input.flag(entry, "merge", not grid_bodies.is_sensor(world, entry))
  local joins = merge and grid_bodies.joins(options, frame) or nil
  if entry.merge == true and not joins then input.refuse "only a box that spans its cell can merge" end
  return { label = label, options = options, joins = joins }
end

--- The kind of each character, by code point; false for an empty cell.
---@param world carom.World
---@param options table
---@param frame carom.import.Frame
---@return table<integer, carom.import.Kind|false>
local function read_legend(world, options, frame)
  local legend = input.table(options, "legend", { ["#"] = {} })
  local name = options.name ~= nil and input.text(options, "name") or nil
  ---@type table<integer, carom.import.Kind|false>
  local kinds = { [utf8.codepoint "."] = false, [utf8.codepoint " "] = false }
  for _, character in ipairs(input.within("legend", input.keys, legend)) do
    local label, entry = ("legend[%s]"):format(input.show(character)), legend[character]
    if utf8.len(character) ~= 1 then input.refuse("%s: a key must be one character", label) end
    kinds[utf8.codepoint(character)] = entry
      and input.within(label, kind_of, world, label, entry, name, frame)
  end
  return kinds
end

---@param grid carom.import.GridBodies
---@param kinds table<integer, carom.import.Kind|false>
---@param text any
---@param row integer
local function add_row(grid, kinds, text, row)
  if type(text) ~= "string" then input.refuse("expected a string, got %s", input.show(text)) end
  if not utf8.len(text) then input.refuse "it is not valid UTF-8" end
  local column, start, previous = 0, 0, nil
  for _, code in utf8.codes(text) do
    if code ~= previous then
      if kinds[previous] then grid:add(kinds[previous], start, row, column - start) end
      if kinds[code] == nil then
        local wording = "%s, in column %d, is not in the legend; give it options, or false for nothing"
        input.refuse(wording, input.show(utf8.char(code)), column + 1)
      end
      start, previous = column, code
    end
    column = column + 1
  end
  if kinds[previous] then grid:add(kinds[previous], start, row, column - start) end
end

---@param world carom.World
---@param options carom.TilesOptions
---@return carom.Body[]
return function(world, options)
  return (
    input.all_or_nothing("tiles", function(bodies)
      input.options(options, KEYS)
      local frame, rows = frame_of(options), input.table(options, "rows")
      local kinds, grid = read_legend(world, options, frame), grid_bodies.new(frame)
      local count = #rows
      if math.type(count) ~= "integer" then input.refuse "rows must be a list of strings" end
      for i = count, 1, -1 do
        input.within("row " .. i, add_row, grid, kinds, rows[i], count - i)
      end
      grid:build(world, bodies)
      return bodies
    end)
  )
end
