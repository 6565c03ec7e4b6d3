--- `carom lint`
local exit = require "carom.terminal.exit"
local filter_file = require "carom.cli.filter_file"
local find = require "carom.filters.tools.lint"
local json = require "carom.util.json"
local painter = require "carom.terminal.painter"
local text = require "carom.util.text"

local lint = {}

---@param command table
function lint.configure(command)
  filter_file.configure(command)
  filter_file.format(command)
  command:epilog "Example:\n   carom lint filters.lua --mod friendly_fire.lua"
end

---@param args table
---@return integer
function lint.run(args)
  local findings = find(filter_file.load(args))
  if args.format == "json" then
    for _, finding in ipairs(findings) do
      json.object(finding, { "kind", "file", "line", "layers", "message", "fix" })
    end
    print(json.pretty { findings = findings })
  else
    local paint = painter(io.stdout)
    for _, finding in ipairs(findings) do
      local where = paint("bold", text.safe(finding.file) .. ":" .. finding.line .. ":")
      local kind = paint("yellow", "[" .. finding.kind .. "]")
      io.stdout:write(
        where,
        " ",
        text.safe(finding.message),
        " ",
        kind,
        "\n  fix: ",
        text.safe(finding.fix),
        "\n"
      )
    end
    if #findings > 0 then print(text.count(#findings, "finding")) end
  end
  return #findings == 0 and exit.OK or exit.FAILED
end

return lint
