// The JSON that lua/carom/replay writes. Positions in its lists count from 1.

/** @typedef {"none" | "a" | "b" | "both"} Pushes */
/** @typedef {{ notify: boolean, pushes: Pushes }} Outcome */

/**
 * @typedef {object} Frames Packed as lua/meta/history.lua describes.
 * @property {string} data
 * @property {number} stride
 * @property {number} entries
 * @property {number} unit
 */

/**
 * @typedef {object} FigureData SVG paths and boxes in a body's coordinates; see lua/carom/draw/figure.lua.
 * @property {string} fill
 * @property {string} [line]
 * @property {string} [face]
 * @property {number[]} [arrow]
 * @property {number[][]} [spoke]
 * @property {boolean} [thin]
 * @property {number[]} box
 * @property {number[]} label_box
 */

/**
 * @typedef {object} Side A filter and a body type; see lua/carom/replay/verdicts.lua.
 * @property {"static" | "kinematic" | "dynamic"} type
 * @property {boolean} [sensor]
 * @property {string} [layer]
 * @property {number} plain
 * @property {string} [team]
 */

/**
 * @typedef {object} Joint
 * @property {number} id
 * @property {string} type
 * @property {number} a
 * @property {number} b
 * @property {number[]} pose_a
 * @property {number[]} pose_b
 * @property {number[]} anchor_a
 * @property {number[]} anchor_b
 * @property {number[]} [groove]
 * @property {number} from
 * @property {number} [to]
 */

/**
 * @typedef {object} ShapesData
 * @property {boolean} [partial] Its spans and joints are only those that have started or ended since, and the
 * filters that come with it are only theirs. Sides keep their places.
 * @property {number[][]} spans
 * @property {string[]} names
 * @property {FigureData[]} figures
 * @property {{ name: string, colour: string }[]} groups
 * @property {Side[]} sides
 * @property {Joint[]} joints
 */

/**
 * @typedef {object} Era The filter setup that held from a step on.
 * @property {number} from
 * @property {string} caption
 * @property {{ name: string, side: number }[]} layers
 * @property {[number, number, Outcome][]} modded Two layers, and their outcome without the mods.
 * @property {Record<string, number>} verdicts
 */

/** @typedef {"accept" | "one_way" | "held"} PassKind */

/**
 * @typedef {object} FiltersData
 * @property {Era[]} eras
 * @property {(Outcome & { reason: string[], alike?: string[] })[]} answers
 * @property {{ kind: string, a: number, b: number, from: number, to?: number }[]} links
 * @property {{ step: number, a: number, b: number, by: PassKind, where?: string }[]} passes
 */

/** @typedef {{ a: number, b: number, from: number, to: number }} Overlap */

/**
 * @typedef {object} MotionData All that a ghost needs.
 * @property {number} steps
 * @property {number} hz
 * @property {Frames} keyframes
 * @property {ShapesData} [shapes] Left out of later steps if it has not changed.
 */

/**
 * @typedef {object} RecordData
 * @property {string} rules
 * @property {boolean} logged Whether the world kept its log. If not, only its last step is here.
 * @property {{ count: number, data: string }} log
 * @property {Frames} points
 * @property {Overlap[]} overlaps
 * @property {{ name: string, body?: number, data: string }[]} series
 * @property {FiltersData} [filters] This and the notices come with `shapes`.
 * @property {string[]} [notices]
 * @property {number[]} [view] Left, bottom, right and top. Left out of later steps.
 */

/** @typedef {MotionData & RecordData} RunData A world's whole run, or its later steps. */

/**
 * @typedef {object} Bounds The series that a failure is about: by name, or as a column of a body's motion.
 * @property {string} [series]
 * @property {number} [body]
 * @property {string} [column]
 * @property {number} [min]
 * @property {number} [max]
 */

/**
 * @typedef {object} Diff See lua/carom/replay/init.lua.
 * @property {string} outcome
 * @property {string} cause
 * @property {number} [step]
 * @property {string} [without]
 * @property {string} [with]
 * @property {{ bodies: number[], modded: boolean }} [event]
 */

/**
 * @typedef {object} Index What a replay holds, and where it opens.
 * @property {string} [title]
 * @property {string} [script]
 * @property {{ number: number, name?: string }[]} worlds
 * @property {number} world
 * @property {number} step
 * @property {number[]} bodies
 * @property {number[]} shapes
 * @property {Bounds} [chart]
 * @property {string} [message]
 * @property {Diff} [diff]
 */

export {};
