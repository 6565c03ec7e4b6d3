---@meta _

---@class carom.core.Field
---@field name string as scripts and files write it
---@field slot string its key in a carom.core.Filter
---@field kind "bits" | "integer" | "flag"
---@field min integer of an integer
---@field max integer

---@class carom.core.RuleSet
---@field name carom.Rules
---@field bits integer the width of category and masks; 0 for a pair table
---@field fields carom.core.Field[]
---@field defaults carom.core.Filter

---The name of the rule that decided a verdict: "same_body", "ignore", "joint", or one of the rule set's own.
---@alias carom.core.Rule string

---@class carom.core
local core = {}

---@return carom.Rules[]
function core.rule_set_names() end

---@param name carom.Rules
---@return carom.core.RuleSet
function core.rule_set(name) end

---The verdict that the step would give. A side is solid and dynamic unless it says otherwise.
---@param rules carom.Rules
---@param a carom.core.Side
---@param b carom.core.Side
---@param link? carom.core.Link
---@param relation? integer `pairs` only: the pair's entry; 0 nothing, 1 sense, 2 collide
---@return carom.Pushes told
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
