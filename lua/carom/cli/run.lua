--- `carom run`
local run = {}

---@param command table
function run.configure(command)
  command:argument("script")
  command:argument("arg"):args "*"
  command:flag "--quiet"
end

---@param args table
---@return integer
function run.run(args)
  _G.arg = args.arg
  arg[0] = args.script
  assert(loadfile(args.script))(table.unpack(args.arg))
  return 0
end

return run
