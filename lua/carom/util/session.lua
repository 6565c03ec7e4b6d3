--- What the command line asks of every world in this process. The plain module leaves it as it is.
---@class carom.Session
---@field mods string[] Paths of the mods to apply, in order.
---@field filters? string Path of a setup to use in place of the one that a script names.
---@field perturbation? integer The seed of the nudges that every world's bodies get.
---@field keep_log boolean Whether a world keeps its log unless it says otherwise.
---@field force_log? boolean Whether it keeps its log whatever it says.
local session = { mods = {}, keep_log = true }

---@alias carom.Watcher fun(world: carom.World)

--- Makes a list of watchers.
---@return fun(watcher: carom.Watcher): fun() add Adds a watcher, and returns the function that removes it.
---@return carom.Watcher notify Calls each watcher, oldest first.
local function watchers()
  ---@type { call: carom.Watcher }[]
  local list = {}
  local function add(watcher)
    local entry = { call = watcher }
    list[#list + 1] = entry
    return function()
      for i, other in ipairs(list) do
        if other == entry then table.remove(list, i) end
      end
    end
  end
  local function notify(world)
    for i = 1, #list do
      if list[i] then list[i].call(world) end
    end
  end
  return add, notify
end

--- `watch` hears of each new world, once its filters are attached.
session.watch, session.opened = watchers()

--- `on_close` hears of a world just before a script closes it, while its log can still be read.
session.on_close, session.closing = watchers()

local warned = {}

--- Where `warn` sends a message. A worker passes it on to its parent.
---@param message string
function session.deliver_warning(message)
  io.stdout:flush()
  io.stderr:write("carom: " .. require("carom.util.text").safe(message) .. "\n")
end

--- Tells the user of something that stops nothing, once however often it comes up.
---@param message string
function session.warn(message)
  if not warned[message] then session.deliver_warning(message) end
  warned[message] = true
end

return session
