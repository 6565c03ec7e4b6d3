--- Draws the verdict of every layer pair as a table for a terminal.

local text = require "carom.util.text"
local verdicts = require "carom.filters.verdicts"

local TERMINAL_WIDTH = 80
local MAX_CHANGES_LISTED = 40

--- By who is pushed: the mark when the game is told, the mark when it is not, and their colour.
---@type table<carom.Pushes, { [1]: string, [2]: string, [3]: carom.text.Style }>
local MARKS = {
  both = { "P", "p", "green" },
  a = { "R", "r", "yellow" },
  b = { "C", "c", "yellow" },
  none = { "N", ".", "cyan" },
}

local LEGEND = {
  { "P", "push and notify" },
  { "p", "push silently" },
  { "R", "push the row's layer only, and notify" },
  { "r", "push the row's layer only, silently" },
  { "C", "push the column's layer only, and notify" },
  { "c", "push the column's layer only, silently" },
  { "N", "notify only" },
  { ".", "nothing" },
  { "*", "changed by a mod" },
}

---@alias carom.filters.Paint fun(style: carom.text.Style, value: string): string

--- Columns are headed by the layers' names where those fit, else by the numbers that then head the rows.
---@param setup carom.filters.Setup
---@return string[] rows, string[] columns each padded to its width
local function headings(setup)
  local rows, columns, widest, total = {}, {}, 0, 0
  for i, layer in ipairs(setup.layers) do
    rows[i] = text.safe(layer.name)
    columns[i] = text.pad(rows[i] .. " ", 3)
    widest, total = math.max(widest, text.width(rows[i])), total + text.width(columns[i])
  end
  local digits = #tostring(#rows)
  for i, name in ipairs(rows) do
    rows[i] = text.pad(name, widest) .. "  "
    if widest + 2 + total > TERMINAL_WIDTH then
      rows[i], columns[i] =
        ("%" .. digits .. "d %s"):format(i, rows[i]), text.pad(tostring(i), math.max(digits + 1, 3))
    end
  end
  return rows, columns
end

--- Returns a function that draws a cell, and the set of marks that it has drawn so far.
---@param paint carom.filters.Paint
---@return fun(outcome: carom.filters.Outcome, changed: boolean?): string
---@return table<string, true>
local function cell_drawer(paint)
  local drawn, used = { [""] = {}, ["*"] = {} }, {}
  local function draw(outcome, changed)
    local star = changed and "*" or ""
    if not drawn[star][outcome] then
      local marks = MARKS[outcome.pushes]
      local mark = marks[outcome.notify and 1 or 2]
      local style = changed and "magenta" or outcome.meets and marks[3] or "dim"
      drawn[star][outcome] = paint(style, mark .. star) .. (changed and "" or " ")
      used[mark], used[star] = true, true
    end
    return drawn[star][outcome]
  end
  return draw, used
end

---@param setup carom.filters.Setup
---@param changed table<string, table<string, true>>
---@param paint carom.filters.Paint
---@return string[] lines, table<string, true> used the marks that appear
local function grid(setup, changed, paint)
  local rows, columns = headings(setup)
  local draw, used = cell_drawer(paint)
  local lines, gaps = { (" "):rep(text.width(rows[1] or "")) .. table.concat(columns) }, {}
  for j, column in ipairs(columns) do
    gaps[j] = (" "):rep(text.width(column) - 2)
  end
  for i, a in ipairs(setup.layers) do
    local cells = { rows[i] }
    for j, b in ipairs(setup.layers) do
      cells[2 * j], cells[2 * j + 1] = draw(verdicts.judge(setup, a, b), changed[a.name][b.name]), gaps[j]
    end
    lines[i + 1] = table.concat(cells)
  end
  for i, line in ipairs(lines) do
    lines[i] = line:match "^.*[^ ]" or ""
  end
  return lines, used
end

--- Lists the layers that are not plain solid bodies, and a project's objects in each.
---@param setup carom.filters.Setup
---@param lines string[]
local function add_layer_notes(setup, lines)
  local gap = "\n"
  for _, layer in ipairs(setup.layers) do
    local kind = layer.type ~= "dynamic" and layer.type .. (layer.sensor and " sensor" or "")
      or layer.sensor and "sensor"
    local members = setup.project and require("carom.filters.project").members(setup, layer)
    if kind or members then
      local note = kind and members and (" (%s): %s"):format(kind, members) or ": " .. (kind or members)
      lines[#lines + 1], gap = gap .. text.safe(layer.name .. note), ""
    end
  end
end

---@param setup carom.filters.Setup
---@param paint carom.filters.Paint
---@return string
return function(setup, paint)
  local changes, changed = verdicts.changes(setup), {}
  for _, layer in ipairs(setup.layers) do
    changed[layer.name] = {}
  end
  for _, change in ipairs(changes) do
    changed[change.a][change.b], changed[change.b][change.a] = true, true
  end
  local lines, used = grid(setup, changed, paint)
  local title = text.safe(setup.name and setup.name .. ": " or "") .. "rule set " .. setup.rules
  table.insert(lines, 1, title .. ", " .. text.count(#setup.layers, "layer") .. "\n")
  lines[#lines + 1] = ""
  for _, entry in ipairs(LEGEND) do
    if used[entry[1]] then lines[#lines + 1] = entry[1] .. "  " .. entry[2] end
  end
  for i, change in ipairs(changes) do
    if i > MAX_CHANGES_LISTED then
      lines[#lines + 1] = ("     and %d more"):format(#changes - MAX_CHANGES_LISTED)
      break
    end
    local line = ("     %s and %s: %s (was: %s)"):format(
      change.a,
      change.b,
      change.after.words,
      change.before.words
    )
    lines[#lines + 1] = text.safe(line)
  end
  add_layer_notes(setup, lines)
  return table.concat(lines, "\n") .. "\n"
end
