--- Saves a run as an input file and a spec, or its changes to the matrix as a mod. The files go beside the
--- script, under a name that nothing there has.
local Child = require "carom.play.child"
local files = require "carom.util.files"
local input_file = require "carom.input.file"
local lfs = require "carom.util.lfs"
local posix = require "carom.posix"
local session = require "carom.util.session"
local writer = require "carom.filters.tools.writer"

local SPEC = [[
-- A run that was played in `carom play`. After a change that is meant, `carom test --update` renews its log.
local carom = require "carom"
local playback = require "carom.playback"

local run = %s

it("plays as it was recorded", function()
  playback(run, function(world, number)
    carom.expect(world):golden("world" .. number)
  end)
end)
]]

---@class carom.play.Saver
---@field child? carom.play.Child It writes the golden log.
---@field notice? string What came of the last save.
---@field private launch carom.play.Launch
---@field private update fun(spec: string): integer
---@field private busy? boolean
---@field private saved? string What to say once the golden log is written.
local Saver = {}
Saver.__index = Saver

---@param launch carom.play.Launch
---@param update fun(spec: string): integer Runs `carom test --update`, and returns its status.
---@return carom.play.Saver
function Saver.new(launch, update)
  return setmetatable({ launch = launch, update = update }, Saver)
end

--- The start of some new files' paths, such as "game/main_3". It counts on from the highest in use.
---@private
---@return string
function Saver:free_stem()
  local folder, name, highest = files.folder(self.launch.script), files.name(self.launch.script), 0
  local prefix = name:gsub("%.lua$", ""):gsub("^%.", "") .. "_"
  pcall(function()
    for entry in lfs.dir(folder) do
      local digits = entry:sub(1, #prefix) == prefix and entry:match("^(%d+)[._]", #prefix + 1) or "0"
      if #digits < 10 then highest = math.max(highest, tonumber(digits, 10)) end
    end
  end)
  return files.join(folder, prefix .. highest + 1)
end

---@param path string
---@param content string
---@return string? problem
local function write_new(path, content)
  local made, problem = posix.create(path)
  if not made then return "cannot write " .. problem end
  made, problem = files.write(path, content)
  if not made then os.remove(path) end
  return problem
end

--- What `playback` needs to repeat a run, as Lua source.
---@private
---@param run carom.play.Run
---@param stem string
---@return string
function Saver:describe(run, stem)
  local launch, folder, mods, set = self.launch, files.folder(stem), {}, {}
  for i, path in ipairs(session.mods) do
    mods[i] = files.relative(path, folder)
  end
  mods[#mods + 1] = run.settings.mod and files.name(stem) .. "_mod.lua"
  for _, param in ipairs(run.params) do
    if run.settings.params[param.name] ~= nil then set[#set + 1] = { param.value, key = param.name } end
  end
  local entries = {}
  local function add(key, value)
    if value then entries[#entries + 1] = { value, key = key } end
  end
  add("script", files.name(launch.script))
  add("input", files.name(stem) .. ".input")
  add("args", launch.arguments[1] and writer.list(launch.arguments))
  add("seed", launch.seed ~= 0 and launch.seed)
  add("set", set[1] and set)
  add("filters", session.filters and files.relative(session.filters, folder))
  add("mods", mods[1] and writer.list(mods))
  return writer.lua_table(entries)
end

---@private
---@param run carom.play.Run
---@param digest? string
function Saver:write_run(run, digest)
  local stem = self:free_stem()
  local input, spec = stem .. ".input", stem .. "_spec.lua"
  local problem = write_new(input, input_file.format(run:played()))
    or run.settings.mod and write_new(stem .. "_mod.lua", run.settings.mod)
    or write_new(spec, SPEC:format(self:describe(run, stem)))
  if problem then
    self.notice, self.busy = problem, false
    return
  end
  local where = digest and (", where the digest is " .. digest) or ""
  self.saved = ("Saved %s and %s, up to step %d%s."):format(input, spec, run.report.step, where)
  self.child = Child.start(function()
    return self.update(spec)
  end)
end

---@param run? carom.play.Run
function Saver:save_run(run)
  if self.busy then return end
  if not (run and run.report.world) then
    self.notice = "There is no run to save."
    return
  end
  self.busy, self.notice = true, "Saving…"
  run.child:ask({ kind = "digest" }, function(answer)
    self:write_run(run, answer and answer.digest)
  end)
end

---@param mod? string
function Saver:save_mod(mod)
  local path = self:free_stem() .. "_mod.lua"
  self.notice = not mod and "No pair has been changed."
    or write_new(path, mod or "")
    or ("Saved %s."):format(path)
end

function Saver:clear_notice()
  if not self.busy then self.notice = nil end
end

--- Notices when the golden log has been written.
function Saver:update_notice()
  local child = self.child
  if not (child and child.ending) then return end
  self.notice = self.saved .. (child.ending == 0 and "" or " The spec fails:\n" .. child.output)
  self.child, self.busy = nil, false
end

return Saver
