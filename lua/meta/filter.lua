---@meta _

---@class carom.core.RuleSet
---@field name carom.Rules
---@field bits integer the width of category and masks; 0 for a pair table
---@field defaults carom.core.Filter
---@field group_min integer
---@field group_max integer

---The rule that decided a verdict.
---@alias carom.core.Rule
---| "same_body"
---| "ignore"
---| "joint"
---| "body_types"
---| "excluding_group"
---| "forcing_group"
---| "masks"
---| "layer_bits"
---| "no_category"
---| "sensor_mask"
---| "pair_table"

---@class carom.core
local core = {}

---@return carom.core.RuleSet[]
function core.rule_sets() end

---The verdict that the step would give. A side is solid and dynamic unless it says otherwise.
---@param rules carom.Rules
---@param a carom.core.Side
---@param b carom.core.Side
---@param link? carom.core.Link
---@param relation? integer `pairs` only: the pair's entry; 0 nothing, 1 sense, 2 collide
---@return boolean notify
---@return carom.Pushes pushes
---@return carom.core.Rule rule
function core.judge(rules, a, b, link, relation) end

---Runs a stranger's Lua text with no globals and a small budget, and returns a copy of its result.
---On failure returns nil and a message, which starts with ":LINE: " where the line is known.
---@param text string
---@param noun? string what messages call the file, default "filter file"
---@param scale? integer multiplies the budget, default 1
---@return any data
---@return string? message
function core.evaluate(text, noun, scale) end
