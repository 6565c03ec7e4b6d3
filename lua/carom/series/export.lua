--- `carom run --watch` and `--csv`: watches the worlds of a run from outside, and writes their series.
local core = require "carom.core"
local csv = require "carom.util.csv"
local each = require "carom.util.each"
local files = require "carom.util.files"
local series = require "carom.series"
local session = require "carom.util.session"

local export = {}

--- Watches the bodies of these names in every world to come.
---@param names string[]
---@return fun(): string[] unmatched A message for each name that has selected no body.
function export.watch(names)
  local matched = {}
  session.watch(function(world)
    for _, name in ipairs(names) do
      series.watch_name(world, name).on_find = function()
        matched[name] = true
      end
    end
  end)
  return function()
    local messages = {}
    for _, name in ipairs(names) do
      if not matched[name] then
        messages[#messages + 1] = ("--watch %s matched no body in any step"):format(name)
      end
    end
    return messages
  end
end

---@class carom.series.Sheet One world's series.
---@field names string[]
---@field times string[] The first cells of each step that has a value.
---@field cells string[] Its values, each after a comma.

---@param world carom.World
---@return carom.series.Sheet
local function sheet_of(world)
  local list, hz = series.of(world).list, core.info(world).hz
  local sheet = { times = {}, cells = {} }
  sheet.names = each(list, function(one)
    return one.name
  end)
  for step = list[1] and core.series_steps(world, list[1].track) or math.huge, (core.series_info(world)) do
    sheet.times[#sheet.times + 1] = step .. "," .. core.number_text(step / hz)
    sheet.cells[#sheet.cells + 1] = core.series_cells(world, step)
  end
  return sheet
end

--- The names of all the sheets' series, each once, and the place of each.
---@param sheets carom.series.Sheet[]
---@return string[], table<string, integer>
local function columns_of(sheets)
  local names, places = {}, {}
  for _, sheet in ipairs(sheets) do
    for _, name in ipairs(sheet.names) do
      if not places[name] then
        names[#names + 1], places[name] = name, #names + 1
      end
    end
  end
  return names, places
end

--- Puts one world's values under the columns of all.
---@param cells string
---@param sheet carom.series.Sheet
---@param places table<string, integer>
---@param count integer
---@return string
local function spread(cells, sheet, places, count)
  local row, at = {}, 0
  for i = 1, count do
    row[i] = ","
  end
  for cell in cells:gmatch ",[^,]*" do
    at = at + 1
    row[places[sheet.names[at]]] = cell
  end
  return table.concat(row)
end

---@param path string
---@param sheets carom.series.Sheet[]
---@return boolean?
---@return string? problem
local function write(path, sheets)
  local names, places = columns_of(sheets)
  if not names[1] then
    return nil, ("there is no series to write to %s: use --watch, or world:watch"):format(path)
  end
  local several = #sheets > 1
  local lines = { (several and "world," or "") .. "step,time," .. csv.row(names) }
  for number, sheet in ipairs(sheets) do
    local lead = several and number .. "," or ""
    for i, cells in ipairs(sheet.cells) do
      lines[#lines + 1] = lead
        .. sheet.times[i]
        .. (several and spread(cells, sheet, places, #names) or cells)
        .. "\n"
    end
  end
  return files.write(path, lines)
end

--- Keeps the series of every world to come.
---@param path string
---@return fun(): boolean?, string? write Writes them as CSV.
function export.csv(path)
  local worlds, closed = {}, {}
  session.watch(function(world)
    worlds[#worlds + 1] = world
  end)
  session.on_close(function(world)
    closed[world] = sheet_of(world)
  end)
  return function()
    return write(
      path,
      each(worlds, function(world)
        return closed[world] or sheet_of(world)
      end)
    )
  end
end

return export
