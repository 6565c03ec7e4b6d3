---@meta _
--- The history: what a world that keeps its log remembers besides the log.
---
--- Frame `s` is the scene as step `s` found its contacts; frame 0 is the scene before the first step.
--- Whatever has `from` and `to` took part in exactly those steps, both included; `to` is nil while it lasts.
--- So what is made or changed after step `s` has `from = s + 1` (0 before the first step), and what is
--- destroyed in or after step `s` has `to = s`. These are exact however much the frames are thinned.

---@class carom.core
local core = {}

---@class carom.history.Outline In its body's coordinates.
---@field kind "circle"|"polygon"|"segment"|"chain"|"region"
---@field radius number A circle's, or the rounding.
---@field paths number[][] Each is x1, y1, x2, y2, ... Only a region has several: its convex pieces.

---@class carom.history.Span One shape, for the steps in which nothing about it changed but its pose.
---@field shape integer The shape's id.
---@field body integer The body's id.
---@field name? string
---@field body_name? string
---@field from integer
---@field to? integer
---@field unchanged? true See `history_scene`.
---@field destroyed? true It ended because the shape was destroyed.
---@field then_disabled? true It ended because its body was disabled.
---@field disabled? true Its body was. Only encounters have such spans: a scene leaves them out.
---@field outline carom.history.Outline Equal outlines are mostly one table.
---@field side carom.core.Side As `core.side` gave it then. Equal sides are one table in a scene.
---@field one_way? number[] The side that blocks, as x, y in the body's coordinates.
---@field x number The body's pose just before step `from`. It holds until a frame gives another.
---@field y number
---@field angle number

---@class carom.history.Joint
---@field id integer
---@field type string
---@field name? string
---@field a integer Body id.
---@field b integer
---@field pose_a number[] x, y and angle of body `a` just before step `from`.
---@field pose_b number[]
---@field anchor_a number[] In the body's coordinates; the origin for joints that have no anchors.
---@field anchor_b number[]
---@field groove? number[] x1, y1, x2, y2 on `a`.
---@field from integer
---@field to? integer

---@class carom.history.Link Two bodies kept from meeting. Where both kinds hold, "ignore" counts.
---@field kind "ignore"|"joint"
---@field a integer Body id.
---@field b integer
---@field from integer
---@field to? integer Also nil if it held until one of them was destroyed.

---@class carom.history.Pass Two shapes that the filter allows, let through at first touch.
---@field step integer
---@field a integer Shape id. For "one_way", the shape that has the side.
---@field b integer
---@field by "accept"|"one_way"|"held" "held" is a verdict of nothing, kept from first touch.
---@field where? string The file and line of the `accept` handler.

---@class carom.history.Point
---@field a integer Shape id.
---@field b integer
---@field x number
---@field y number
---@field nx number The unit normal, from a to b.
---@field ny number

---@class carom.history.Scene
---@field spans carom.history.Span[] In order of `from`.
---@field new_kind? true Since `after`, a shape has come whose names and filter no earlier one had.
---@field joints carom.history.Joint[]
---@field links carom.history.Link[] Empty for the present scene.
---@field passes carom.history.Pass[] Empty for the present scene.
---@field points carom.history.Point[] The open contacts. Only in the present scene.

---@class carom.history.Info
---@field stride integer Poses are kept for the last step and for every step that is a multiple of this.
---@field last integer The last step recorded. A step that is under way, or that failed, is not.
---@field last_change integer No later step sees a change to the scene that has been recorded.
---@field full boolean It ran out of room, and records no more.
---@field continuous boolean The world's option.

--- Asks for what a replay needs: a larger budget, contact points, and a frame 0. Call it before the first
--- step.
---@param world carom.World
function core.history_extend(world) end

---@param world carom.World
---@return carom.history.Info? info Nil if the world keeps no log. The other readers then find nothing.
function core.history_info(world) end

--- Everything that a step has seen or, given `after`, only what has started or ended since that step. Then it
--- also holds what colours and verdicts need: the links of the bodies that changed, and as `unchanged` spans,
--- the shapes of those links' bodies and the first shape to have each pair of names and filter.
---@param world carom.World
---@param after? integer
---@return carom.history.Scene
function core.history_scene(world, after) end

--- What is alive, where it is now, with `from = 0`. It needs neither a log nor a step.
---@param world carom.World
---@return carom.history.Scene
function core.history_present(world) end

--- Frames packed for a page. `data` is base64 of signed integers, each zigzag coded (0, -1, 1, -2, ...) and
--- then written in groups of 7 bits, lowest first, with 128 added to all but the last. They can pass 2^32.
---
--- A frame is twice its step less that of the frame before, plus 1 if it is partial; a count; and that many
--- entries. An entry is an id less that of the entry before it in the frame; a plain byte, with a bit for
--- each field that has changed; and the change to each of those. Everything starts from 0. Lengths count in
--- `unit`, and angles in 1/2048 radian.
---
--- A world that has no history, or has not stepped, gives one frame: the present.
---@class carom.history.Frames
---@field data string
---@field stride integer 1 unless thinned.
---@field entries integer
---@field whole_frames integer How many are not partial.
---@field unit number

--- How the bodies move. An entry's id is a body's, and its fields change from that body's previous entry: x,
--- y, angle; the move in a step along x and y, 512 times finer; the turn in a step, 64 times finer; and the
--- bits of the mass as a float. A body goes on at that velocity until its next entry. Before its first, it is
--- where its span says.
---@param world carom.World
---@param unit number
---@param max_bytes integer Frames are thinned until `data` is no longer, or two are left.
---@param from? integer The first step wanted.
---@return carom.history.Frames
function core.history_keyframes(world, unit, max_bytes, from) end

--- The points of the open contacts of bodies that are awake, recorded only after `history_extend`, and
--- thinned apart from the keyframes. An entry's id is that of a shape, a, and its fields change from the
--- entry before it in the frame: x, y; the x and y of the normal from a to b, in 1/2048; b's id; the bits of
--- the impulse as a float, less the lowest 8; and the flags of src/sim/history/points.h. A step with more
--- than 256 points has a partial frame, for the bodies that do not share their name, or none. The last step's
--- is whole.
---@param world carom.World
---@param unit number
---@param max_bytes integer
---@param from? integer
---@return carom.history.Frames
function core.history_points(world, unit, max_bytes, from) end

---@class carom.history.Trail
---@field body integer The body's id.
---@field points number[] x1, y1, x2, y2, ...

--- The paths of the matching bodies that moved, destroyed ones too. Unless the frames are thinned, a teleport
--- starts a new trail.
---@param world carom.World
---@param selector carom.Selector
---@param from integer
---@param to integer
---@return carom.history.Trail[]
function core.history_trails(world, selector, from, to) end

---@class carom.history.Overlap
---@field a integer Shape id.
---@field b integer
---@field from integer The first and last frames in which they overlapped, or crossed since the frame before.
---@field to integer

--- Shapes of different bodies, not both static, that overlapped while their verdict was nothing.
---@param world carom.World
---@param limit integer The most to find.
---@param from? integer The first step to search.
---@return carom.history.Overlap[] overlaps In order of `from`.
---@return integer? stopped The step at which the search gave up, if there was too much.
function core.history_filtered(world, limit, from) end

--- From now on, looks in every step for shapes of these pairs of layers that touch, overlap or cross,
--- whatever their filters say. It is exact however the frames are thinned. Shapes of one body, and bodies
--- kept apart by `ignore` or a joint, do not count. A pair that names a layer which the world lacks is
--- never met.
---@param world carom.World
---@param pairs string[][] Each is two layer names.
function core.history_watch(world, pairs) end

---@param world carom.World
---@return table<integer, integer> steps By the index of each pair that came together, the first step.
function core.history_met(world) end

---@class carom.history.Encounter
---@field a carom.history.Span
---@field b carom.history.Span
---@field step integer
---@field gap number 0 where they overlapped.
---@field crossed boolean They overlapped only on the way from the frame before.
---@field link carom.core.Link
---@field pass? carom.history.Pass The last time up to the next frame that their bodies were let through.

---@class carom.history.Approach
---@field overlaps carom.history.Encounter[] The first overlap of each different kind, up to a few.
---@field closest? carom.history.Encounter Where nothing overlapped.
---@field stopped? integer The step at which the search gave up, if there was too much.

--- How near the shapes of two selectors came in a window, on different bodies, whatever their filters say.
---@param world carom.World
---@param a carom.Selector
---@param b carom.Selector
---@param from integer
---@param to integer
---@return carom.history.Approach
function core.history_approach(world, a, b, from, to) end

--- Two shapes as they were in a step, with a gap of 0. Nil if that is not recorded.
---@param world carom.World
---@param shape_a integer
---@param shape_b integer
---@param step integer
---@return carom.history.Encounter?
function core.history_encounter(world, shape_a, shape_b, step) end

---@class carom.history.Life
---@field from integer The first and last steps that saw a matching shape.
---@field to integer

--- Whether a step in the window saw a shape of each selector. Two shapes of one body count only if the
--- selectors tell them apart.
---@param world carom.World
---@param a carom.Selector
---@param b carom.Selector
---@param from integer
---@param to integer
---@return boolean together
---@return carom.history.Life? life_a Over the whole run; nil if no step saw one. Given only if not together.
---@return carom.history.Life? life_b
function core.history_together(world, a, b, from, to) end

--- The first record past a place in the log that `world:events(query)` would list, and its own place.
---@param world carom.World
---@param query? carom.EventQuery
---@param after? integer 0 or nil for the start.
---@return carom.Event?
---@return integer?
function core.next_event(world, query, after) end
