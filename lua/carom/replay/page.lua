--- Joins the files under src/web and a run's data into one HTML document. Each JavaScript module stays a
--- module of its own: an import map gives its name, such as "web/run/log.js", a data: address that holds its
--- source.
local core = require "carom.core"
local paths = require "carom.web"

--- The files under this folder belong only to the live page.
local LIVE = "web/play/"
local POLICY = "default-src 'none'; img-src data:; "
  .. "script-src 'unsafe-inline' data:; style-src 'unsafe-inline'"

---@class carom.replay.PageOptions
---@field blocks? { id: string, [integer]: string[] }[] JSON objects, as runs of members with "<" escaped.
---@field live? boolean It starts from web/play/main.js, and may connect to the server that it came from.

---@param path string
---@return string
local function source_of(path)
  return (require("carom." .. path:gsub("%.", "_"):gsub("/", ".")))
end

--- A JSON file becomes a module whose default export is its value.
---@param path string
---@return string member Of the import map.
local function import_entry(path)
  local source = (path:find "%.json$" and "export default " or "")
    .. source_of(path)
    .. "//# sourceURL="
    .. path
  return ('"%s":"data:text/javascript;charset=utf-8;base64,%s"'):format(path, core.base64(source))
end

---@param live? boolean
---@return string before The document up to its data.
---@return string after
local function template(live)
  local styles, live_styles, imports = {}, {}, {}
  for _, path in ipairs(paths) do
    local is_live = path:sub(1, #LIVE) == LIVE
    if live or not is_live then
      if path:find "%.css$" then table.insert(is_live and live_styles or styles, source_of(path)) end
      if path:find "%.js$" or path:find "%.json$" then imports[#imports + 1] = import_entry(path) end
    end
  end
  local policy = POLICY .. (live and "; connect-src 'self'" or "")
  local before, after = source_of("web/page.html"):match "^(.*)<!%-%- data %-%->(.*)$"
  local head = before:gsub("<!%-%- (%a+) %-%->", {
    policy = ('<meta http-equiv="Content-Security-Policy" content="%s" />'):format(policy),
    style = "<style>\n" .. table.concat(styles) .. table.concat(live_styles) .. "</style>",
  })
  local scripts =
    '<script type="importmap">{"imports":{\n%s\n}}</script>\n<script type="module">import "%s";</script>'
  return head, scripts:format(table.concat(imports, ",\n"), (live and LIVE or "web/") .. "main.js") .. after
end

--- The document, in pieces.
---@param options carom.replay.PageOptions
---@return string[]
return function(options)
  local before, after = template(options.live)
  local pieces = { before }
  for _, block in ipairs(options.blocks or {}) do
    for i, members in ipairs(block) do
      pieces[#pieces + 1] = i > 1 and "," or ('<script type="application/json" id="%s">{'):format(block.id)
      table.move(members, 1, #members, #pieces + 1, pieces)
    end
    pieces[#pieces + 1] = "}</script>\n"
  end
  pieces[#pieces + 1] = after
  return pieces
end
