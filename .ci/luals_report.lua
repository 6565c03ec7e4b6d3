-- Prints lua-language-server's findings in the given files, and fails if there are any.
--
--   lua5.4 luals_report.lua REPORT.json FILE...
local report <close> = assert(io.open(arg[1]))
local findings = assert(require("dkjson").decode(report:read "a"))

local clean = true
for i = 2, #arg do
  for uri, list in pairs(findings) do
    for _, finding in ipairs(uri:sub(-#arg[i] - 1) == "/" .. arg[i] and list or {}) do
      local line, message = finding.range.start.line + 1, finding.message:match "[^\n]*"
      print(("%s:%d: %s [%s]"):format(arg[i], line, message, finding.code))
      clean = false
    end
  end
end
os.exit(clean)
