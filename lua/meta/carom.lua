---@meta carom

---A vector inside a table: `{ 1, 2 }` or `{ x = 1, y = 2 }`. Methods take and return plain numbers.
---@alias carom.Vector number[] | { x: number, y: number }

---A handle, or a string that matches a body's name or a shape's name or layer. `"*"` matches anything.
---@alias carom.SingleSelector string | carom.Body | carom.Shape
---@alias carom.Selector carom.SingleSelector | carom.SingleSelector[]

---@alias carom.Rules "chipmunk" | "chipmunk6" | "box2d" | "box2d3" | "cocos" | "spritekit" | "pairs"

---Which dynamic bodies of a pair are pushed.
---@alias carom.Pushes "both" | "a" | "b" | "none"

---An integer, `"0x0004"`, `"0b0100"`, `"all"`, `"none"`, a category name, a list, or `{ except = ... }`.
---@alias carom.Bits integer | string | (integer | string)[] | { except: carom.Bits }

---A shape's filter. Which fields exist depends on the world's rule set.
---@class carom.Filter
---@field category? carom.Bits
---@field mask? carom.Bits
---@field layers? carom.Bits `chipmunk6`
---@field collision? carom.Bits `cocos` and `spritekit`
---@field contact_test? carom.Bits `cocos` and `spritekit`
---@field group? integer

---@class carom.Verdict
---@field notify boolean whether the game is told
---@field pushes carom.Pushes
---@field solid boolean `pushes ~= "none"`
---@field reason string the deciding rule and its values

---@class carom.WorldOptions
---@field name? string
---@field gravity? carom.Vector default `{ 0, 0 }`; y is up
---@field hz? number steps a second, default 60
---@field iterations? integer solver passes a step, default 10
---@field damping? number the share of velocity left after a second, default 1
---@field slop? number overlap allowed at rest; by default 1% of a pair's smaller dynamic shape, at most 0.1
---@field continuous? boolean sweep fast bodies, default true
---@field rules? carom.Rules default `"chipmunk"`
---@field filters? table | string a filter setup, or its path relative to the calling script
---@field keep_log? boolean false streams events without keeping them, default true

---@class carom
local carom = {}

---Makes an empty world.
---@param options? carom.WorldOptions
---@return carom.World
function carom.world(options) end

---Makes assertions about a world's log and state.
---@param world carom.World
---@return carom.Expect
function carom.expect(world) end

---A value that `--set NAME=VALUE` overrides, and that `carom sweep` varies.
---@generic T: number | string | boolean
---@param name string
---@param default T
---@param range? { min?: number, max?: number } for a number
---@return T
function carom.param(name, default, range) end

return carom
