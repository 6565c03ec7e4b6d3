--- Joins the files under src/web and a run's data into one HTML document.

local STYLE_SHEETS = { "base", "player", "panel" }

---@param name string
---@param extension string
---@return string
local function source_of(name, extension)
  return (require(("carom.web.%s_%s"):format(name, extension)))
end

--- Adds a JavaScript module to a list, after those that it imports, without its imports and exports.
---@param name string
---@param parts string[]
---@param added table<string, true>
local function add_module(name, parts, added)
  if added[name] then return end
  added[name] = true
  local source = source_of(name, "js"):gsub('\nimport %b{} from "%./([%w_]+)%.js";', function(imported)
    add_module(imported, parts, added)
    return ""
  end)
  parts[#parts + 1] = source:gsub("\nexport ", "\n")
end

---@return string before The document up to its data.
---@return string after
local function frame()
  local styles, modules = {}, {}
  for i, name in ipairs(STYLE_SHEETS) do
    styles[i] = source_of(name, "css")
  end
  add_module("main", modules, {})
  local html = source_of("page", "html"):gsub("<!%-%- (%a+) %-%->", {
    style = "<style>\n" .. table.concat(styles, "\n") .. "</style>",
    script = '<script type="module">\n' .. table.concat(modules, "\n") .. "</script>",
  })
  local first, last = html:find("<!-- data -->", 1, true)
  return html:sub(1, first - 1), html:sub(last + 1)
end

--- The document, in pieces.
---@param blocks { id: string, [integer]: string[] }[] JSON objects, as runs of members with "<" escaped.
---@return string[]
return function(blocks)
  local before, after = frame()
  local pieces = { before }
  for _, block in ipairs(blocks) do
    for i, members in ipairs(block) do
      pieces[#pieces + 1] = i > 1 and "," or ('<script type="application/json" id="%s">{'):format(block.id)
      table.move(members, 1, #members, #pieces + 1, pieces)
    end
    pieces[#pieces + 1] = "}</script>\n"
  end
  pieces[#pieces + 1] = after
  return pieces
end
