--- Keeps hold of the worlds that each test makes, for what a report says of them. A report must not depend on
--- when the collector runs, and a finalizer cannot read a log.
local LooseEnds = require "carom.script.loose_ends"
local core = require "carom.core"
local events = require "carom.golden.events"
local failure = require "carom.expect.failure"
local session = require "carom.util.session"

local worlds = {}

---@class carom.workers.Entry
---@field number integer Counted from 1 through the enclosing blocks, so that no other test can shift it.
---@field scope carom.workers.Scope
---@field world? carom.World Nil once collected.
---@field excerpt? carom.workers.Excerpt This and the next are saved before the world is closed.
---@field log? string

---@class carom.workers.Scope The running test, or a block around it.
---@field made integer The number of its newest world, or of the enclosing block's.
---@field held carom.workers.Entry[] Its latest worlds.
---@field loose_ends? carom.script.LooseEnds

---@class carom.workers.Excerpt The part of a log where a test failed.
---@field number integer The world's.
---@field step integer
---@field pair? integer[] The ids of the two bodies that it is about.
---@field chart? carom.expect.Chart
---@field events carom.Event[]

---@class carom.workers.Holding
---@field most integer How many of a scope's worlds to hold.
---@field replays boolean
---@field favourite fun(): integer? The number of a world to hold however many follow it.
---@field opened fun(world: carom.World, number: integer)
---@field parting? fun(world: carom.World) Called when a world may be about to go.

---@type carom.workers.Holding
local options

---@type carom.workers.Scope[]
local scopes = {}

---@type table<carom.World, carom.workers.Entry>
local entry_of = setmetatable({}, { __mode = "k" })

---@return carom.workers.Entry[]
local function all_held()
  local entries = {}
  for _, scope in ipairs(scopes) do
    table.move(scope.held, 1, #scope.held, #entries + 1, entries)
  end
  return entries
end

--- Brings an entry's excerpt up to date, if its world can still be read.
---@param entry carom.workers.Entry
local function take_excerpt(entry)
  local world, last = entry.world, failure.last()
  local info = world and core.info(world)
  if not (world and info) or info.closed or not info.keep_log or info.steps == 0 then return end
  local at = last and last.world == world and last or { step = info.steps }
  entry.excerpt = {
    number = entry.number,
    step = at.step,
    pair = at.pair,
    chart = at.chart,
    events = events.around(world, at.step),
  }
end

---@param entry carom.workers.Entry
---@return string?
local function log_of(entry)
  local info = entry.world and core.info(entry.world)
  if not info or info.closed or not info.keep_log then return entry.log end
  local file <close> = assert(io.tmpfile())
  core.write_log(entry.world, file, "jsonl", entry.number)
  file:seek "set"
  return file:read "a"
end

---@param world carom.World
local function on_open(world)
  local scope = scopes[#scopes]
  scope.made, scope.loose_ends = scope.made + 1, scope.loose_ends or LooseEnds.new()
  scope.loose_ends:follow(world)
  local held, entry = scope.held, { number = scope.made, scope = scope, world = world }
  held[#held + 1], entry_of[world] = entry, entry
  if #held > options.most then table.remove(held, held[1].number == options.favourite() and 2 or 1) end
  options.opened(world, entry.number)
  if options.replays and core.info(world).keep_log then require("carom.replay").record(world) end
end

---@param entry carom.workers.Entry
local function before_parting(entry)
  local last = failure.last()
  if entry.number == entry.scope.made or last and last.world == entry.world then take_excerpt(entry) end
  if options.parting then options.parting(entry.world) end
end

---@param world carom.World
local function on_close(world)
  local entry = entry_of[world]
  if not entry then return end
  entry.scope.loose_ends:inspect(world)
  before_parting(entry)
  entry.log = options.replays and log_of(entry) or nil
end

--- A spec that asks for a full collection may be looking for leaks, so it gets one in which nothing is held.
---@param collect function
---@return function
local function letting_go(collect)
  return function(what, ...)
    if what ~= nil and what ~= "collect" then return collect(what, ...) end
    local entries, survivors = all_held(), setmetatable({}, { __mode = "v" })
    for i, entry in ipairs(entries) do
      if entry.world then before_parting(entry) end
      survivors[i], entry.world = entry.world, nil
    end
    local result = collect()
    for i, entry in ipairs(entries) do
      entry.world = survivors[i]
    end
    return result
  end
end

---@param holding carom.workers.Holding
function worlds.start(holding)
  options = holding
  session.watch(on_open)
  session.on_close(on_close)
  rawset(_G, "collectgarbage", letting_go(collectgarbage))
end

function worlds.enter()
  scopes[#scopes + 1] = { made = scopes[1] and scopes[#scopes].made or 0, held = {} }
  failure.clear()
end

--- The events round a failure: in the world of the expectation that raised it, or else in the newest.
---@param message string
---@return carom.workers.Excerpt?
function worlds.excerpt(message)
  local last, entry = failure.last(), table.remove(all_held())
  if last and message:find(last.message, 1, true) then
    entry = entry_of[last.world]
  else
    failure.clear()
  end
  if entry then take_excerpt(entry) end
  return entry and entry.excerpt
end

---@class carom.workers.Recording
---@field number integer
---@field capture carom.replay.Capture
---@field log string JSON Lines.

--- The recorded worlds of the running test and the blocks around it, with the one that failed however old it
--- is.
---@return carom.workers.Recording[]
function worlds.recordings()
  local list, entries, failed = {}, all_held(), failure.last()
  local failing = failed and entry_of[failed.world]
  local place = #entries + 1
  while failing and place > 1 and entries[place - 1].number >= failing.number do
    place = place - 1
  end
  if failing and entries[place] ~= failing then table.insert(entries, place, failing) end
  for _, entry in ipairs(entries) do
    -- A world without a log has only its last scene to show, which is of use if it failed.
    local log = entry.world and (log_of(entry) or entry == failing and not entry.world:closed() and "")
    if log then
      local capture = require("carom.replay").capture(entry.world)
      list[#list + 1] = { number = entry.number, capture = capture, log = log }
    end
  end
  return list
end

--- Lets go of the worlds of the test or block that ends, and returns the notes on what never ran there.
---@return string[]? notes
---@return table<string, true>? disproved
function worlds.leave()
  local scope = table.remove(scopes)
  local loose_ends = scope.loose_ends
  local notes = loose_ends and loose_ends:list()
  scope.held = {}
  if not (loose_ends and notes) then return nil end
  return notes[1] and notes, next(loose_ends.disproved) and loose_ends.disproved
end

return worlds
