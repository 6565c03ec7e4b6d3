---@meta _
--- What watches record. A track holds one watch's rows: seven columns for a body, and one for a function.

---@class carom.core
local core = {}

--- Records a body, or the finite number that a function returns, after each step from now on.
---@param world carom.World
---@param what carom.Body|fun(): number
---@return integer track
function core.watch(world, what) end

--- Calls a function after each step in or before which bodies were made, before the step is recorded.
---@param world carom.World
---@param fn function
function core.watch_newcomers(world, fn) end

---@param world carom.World
---@return integer step The last one recorded. One that is under way is not.
---@return boolean destroyed Whether the world has lost a body.
function core.series_info(world) end

---@param world carom.World
---@param track integer
---@return integer? first Nil until a step is recorded.
---@return integer last
function core.series_steps(world, track) end

---@param world carom.World
---@param track integer
---@param column integer
---@param from integer
---@param to integer
---@return table<integer, number> values By step.
function core.series_values(world, track, column, from, to) end

--- One step of every column of every track, each after a comma. A missing value is left empty.
---@param world carom.World
---@param step integer
---@return string
function core.series_cells(world, step) end

---@class carom.series.Survey How a series stands to two bounds. All but `outside` are steps.
---@field first_inside? integer
---@field first_outside? integer
---@field first_missing? integer
---@field furthest? integer This and the next are of the values outside.
---@field nearest? integer
---@field outside integer How many there are.

---@param world carom.World
---@param track integer
---@param column integer
---@param from integer
---@param to integer
---@param min? number
---@param max? number
---@return carom.series.Survey
function core.series_survey(world, track, column, from, to, min, max) end

---@class carom.series.Fault One body in one step.
---@field step integer
---@field body integer Its id.
---@field name? string Where the history has it.
---@field x number
---@field y number
---@field excess number How far outside the box, or how much too fast.
---@field speed number
---@field limit number
---@field turning boolean The speed is that of its rim about its origin.

---@class carom.series.Motion
---@field first? carom.series.Fault
---@field worst? carom.series.Fault
---@field unknown? carom.series.Fault A body that neither the history nor a watch has a pose for.
---@field first_empty? integer The first step with no such body.
---@field any boolean Whether any step had one.

--- Checks that bodies stay inside a box or, given one number or none, at rest. Where the history ends before
--- the window does, only watched bodies count, and the selector must be a list of their handles.
---@param world carom.World
---@param selector carom.Selector
---@param from integer
---@param to integer
---@param ... number? Left, bottom, right and top; or the most speed.
---@return carom.series.Motion
function core.check_motion(world, selector, from, to, ...) end

--- Nudges each dynamic body as it starts, and has the solver take another order.
---@param world carom.World
---@param seed integer From 1.
function core.perturb(world, seed) end
