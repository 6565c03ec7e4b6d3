---@meta carom

---A vector inside a table: `{ 1, 2 }` or `{ x = 1, y = 2 }`. Methods take and return plain numbers.
---@alias carom.Vector number[] | { x: number, y: number }

---A handle, or a string that matches a body's name or a shape's name or layer. `"*"` matches anything.
---@alias carom.SingleSelector string | carom.Body | carom.Shape
---@alias carom.Selector carom.SingleSelector | carom.SingleSelector[]

---@alias carom.Rules
---| "chipmunk"
---| "chipmunk6"
---| "box2d"
---| "box2d3"
---| "cocos"
---| "spritekit"
---| "godot"
---| "godot3"
---| "unity"
---| "defold"
---| "rapier"
---| "matter"
---| "pairs"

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
---@field group? integer | string a name under `defold`
---@field layer? carom.Bits bits under `godot` and `godot3`; one name, or an index from 0, under `unity`
---@field monitoring? boolean `godot` and `godot3`, as are the next three
---@field monitorable? boolean
---@field contact_monitor? boolean
---@field character? boolean
---@field infinite_inertia? boolean `godot3`
---@field include_layers? carom.Bits `unity`, as are the next six
---@field exclude_layers? carom.Bits
---@field layer_override_priority? integer
---@field force_send_layers? carom.Bits
---@field force_receive_layers? carom.Bits
---@field callback_layers? carom.Bits
---@field use_full_kinematic_contacts? boolean
---@field event_collision? boolean `defold`, as are the next two
---@field event_contact? boolean
---@field event_trigger? boolean
---@field solver_category? carom.Bits `rapier`, as are the next four
---@field solver_mask? carom.Bits
---@field types? carom.Bits such as `{ "default", "kinematic_fixed" }`
---@field events? boolean
---@field dominance? integer

---@class carom.Verdict
---@field notify boolean whether the game is told: `told ~= "none"`
---@field told "both" | "a" | "b" | "none" which side is told
---@field pushes carom.Pushes
---@field solid boolean `pushes ~= "none"`
---@field reason string the deciding rule and its values

---@class carom.WorldOptions
---@field name? string
---@field gravity? carom.Vector default `{ 0, 0 }`; y is up
---@field hz? number steps a second, default 60
---@field iterations? integer the least solver passes in a step, default 10
---@field damping? number the share of velocity left after a second, default 1
---@field slop? number overlap allowed at rest; by default 1% of a pair's smaller dynamic shape, at most 0.1
---@field continuous? boolean find what fast bodies meet within a step, default true
---@field sleep? boolean let bodies that are held at rest sleep, which changes only the cost; default true
---@field rules? carom.Rules default `"chipmunk"`
---@field filters? table | string a filter setup, or the path of its file or project, from the calling script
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
