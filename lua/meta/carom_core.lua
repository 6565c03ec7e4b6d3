---@meta carom.core

---A filter as the C core holds it. Whatever an engine calls its category and its mask, they have these keys.
---@class carom.core.Filter
---@field category? integer
---@field mask? integer
---@field [string] any the rule set's other fields, by their own names

---@class carom.core.Layer: carom.core.Filter
---@field name string

---All that a rule set needs to know of one shape.
---@class carom.core.Side: carom.core.Filter
---@field layer? string
---@field sensor? boolean
---@field type? carom.BodyType
---@field own? table<string, true> the slots that the script set itself, rather than its layer

---@alias carom.core.Link "none" | "joint" | "ignore" | "same_body"

---@class carom.core.Info
---@field name? string
---@field rules carom.Rules
---@field hz number
---@field steps integer
---@field gravity number[]
---@field keep_log boolean
---@field closed boolean
---@field stepping boolean whether the caller is one of its handlers, timers or tasks
---@field events integer how many were logged
---@field sleeping integer how many bodies sleep
---@field avx2 boolean whether its solver runs the AVX2 build

---What C gives to carom's own Lua. Not a public interface.
---@class carom.core
---@field World table<string, function> the method tables
---@field Body table<string, function>
---@field Shape table<string, function>
---@field Joint table<string, function>
local core = {}

---Makes a world without its filter setup.
---@param options? carom.WorldOptions
---@param rules carom.Rules
---@param keep_log? boolean the default, where the options have none
---@param force_log? boolean keeps the log whatever the options say
---@return carom.World
function core.world(options, rules, keep_log, force_log) end

---Names the Lua that C calls: to read a user's filter, to describe one, and before a world closes.
---@param hooks { resolve: function, describe: function, closing: function }
function core.set_hooks(hooks) end

---The same function as a C function, so that a script's tail call of it keeps the script's line.
---@generic F: function
---@param fn F
---@return F
function core.entry(fn) end

---Raises an error at the nearest line outside carom's own Lua.
---@param message string
function core.raise(message) end

---The nearest line outside carom's own Lua.
---@return string place "file:line"
---@return string source the chunk's source
function core.where() end

---The name in the list nearest to the word, if any is near.
---@param word string
---@param list string[]
---@return string?
function core.suggest(word, list) end

---@param value any
---@return "world" | "body" | "shape" | "joint" | "contact" | "handler" | nil
function core.type(value) end

---A table for the world's Lua-side state, one field per module.
---@param world carom.World
---@return table
function core.state(world) end

---@param world carom.World
---@return carom.core.Info
function core.info(world) end

---@param world carom.World
---@param seconds number
---@return integer first the first step from that time on
---@return integer last the last step up to it
function core.steps_around(world, seconds) end

---Sets the layers. Called again, with old layers in their old places, it updates live shapes.
---@param world carom.World
---@param layers carom.core.Layer[]
---@param relations? string `pairs` only: one byte per layer pair; 0 nothing, 1 sense, 2 collide
function core.set_layers(world, layers, relations) end

---The live shapes that match, oldest first.
---@param world carom.World
---@param selector? carom.Selector
---@return carom.Shape[]
function core.shapes(world, selector) end

---@param shape carom.Shape
---@return carom.core.Side
function core.side(shape) end

---What, besides their filters, keeps two bodies from meeting.
---@param a carom.Body
---@param b carom.Body
---@return carom.core.Link
function core.link(a, b) end

---Raises, with a suggestion, for a name that never existed in the world.
---@param world carom.World
---@param selector carom.Selector
function core.check_selector(world, selector) end

---The names in handler selectors, and whether each ever existed.
---@param world carom.World
---@return table<string, boolean>
function core.handler_names(world) end

---Sets the world's one alarm: `fn` runs after that step's handlers, or the next's if it is past.
---@param world carom.World
---@param step integer
---@param fn function
function core.alarm(world, step, fn) end

---Sets the one function that runs ahead of each step and its handlers. If it raises, no step is taken.
---@param world carom.World
---@param fn fun(step: integer)
function core.before_step(world, fn) end

---As `world:on`, but also called when an earlier handler of the same event destroyed a body.
---@param world carom.World
---@param kind carom.ContactKind
---@param a carom.Selector
---@param b carom.Selector
---@param fn carom.ContactHandler
---@return carom.Handler
function core.observe(world, kind, a, b, fn) end

return core
