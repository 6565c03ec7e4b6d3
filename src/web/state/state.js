// What the page shows. Views watch the fields that they depend on, and run once after a batch of changes.
import { clamp } from "web/base/util.js";
/** @import { Bounds, RunData } from "web/run/data.js" */
/** @import { Motion } from "web/run/motion.js" */
/** @import { Run } from "web/run/run.js" */

/**
 * The world point in the middle, and pixels per unit.
 * @typedef {{ x: number, y: number, scale: number }} Camera
 */
/** @typedef {Record<"names" | "contacts" | "filtered" | "trails" | "ghost" | "charts", boolean>} Shown */

/**
 * @typedef {object} State
 * @property {Run} run No view runs until there is one.
 * @property {object} extent A new object whenever the run has been extended.
 * @property {object} shapes A new object whenever its shapes or filters have changed with that.
 * @property {{ motion: Motion, label: string, last?: number } | null} ghost Another run, drawn in outline
 *   up to step `last`.
 * @property {number} step
 * @property {boolean} playing
 * @property {boolean} live Playing does not move the step on: whoever extends the run does that.
 * @property {number} speed
 * @property {Camera | null} camera Null fits the run.
 * @property {number | null} followed The id of a shape to keep in the middle.
 * @property {number[]} selection Up to two shape ids, on different bodies.
 * @property {{ tab: string, index: number } | null} record The row that was last gone to.
 * @property {{ row: number, column: number } | null} cell The chosen cell of the matrix.
 * @property {Bounds | null} bounds What a failed expectation asked of a series.
 * @property {Record<string, boolean>} charted The reader's choices of chart, by column or by a series' name.
 * @property {Shown} show
 * @property {string} tab
 * @property {string} query
 * @property {object} surface A new object whenever the page's size or colour scheme changes.
 */

/** @type {State} */
export const state = {
  run: /** @type {never} */ (null),
  extent: {},
  shapes: {},
  ghost: null,
  step: 0,
  playing: false,
  live: false,
  speed: 1,
  camera: null,
  followed: null,
  selection: [],
  record: null,
  cell: null,
  bounds: null,
  charted: {},
  show: { names: true, contacts: true, filtered: true, trails: false, ghost: true, charts: true },
  tab: "events",
  query: "",
  surface: {},
};

/** While playing, a throttled view follows these fields only so often, which leaves the frames to the scene. */
const TIME_FIELDS = ["step", "extent", "shapes"];
const THROTTLE_MILLISECONDS = 150;

/** @typedef {{ fields: string[], render: () => void, throttled?: boolean, timer?: number }} View */

/** @type {View[]} */
const views = [];
let changedFields = new Set();

/** @param {View} view */
function runView(view) {
  clearTimeout(view.timer);
  view.timer = undefined;
  view.render();
}

function runViews() {
  const fields = changedFields;
  changedFields = new Set();
  for (const view of state.run ? views : []) {
    const changed = view.fields.filter((field) => fields.has(field));
    if (changed.length === 0 && view.timer === undefined) continue;
    const mayWait = view.throttled && state.playing && changed.every((field) => TIME_FIELDS.includes(field));
    if (mayWait) view.timer ??= setTimeout(runView, THROTTLE_MILLISECONDS, view);
    else runView(view);
  }
}

/** @param {Partial<State>} changes */
export function update(changes) {
  for (const [field, value] of Object.entries(changes)) {
    if (Reflect.get(state, field) === value) continue;
    if (changedFields.size === 0) queueMicrotask(runViews);
    changedFields.add(field);
  }
  Object.assign(state, changes);
}

/**
 * Every view depends on the run.
 * @param {(keyof State)[]} fields
 * @param {() => void} render
 * @param {{ throttled?: boolean }} options
 */
export function watch(fields, render, options = {}) {
  views.push({ fields: ["run", ...fields], render, ...options });
}

/**
 * Pauses at a step.
 * @param {number} step
 */
export function seek(step) {
  update({ step: clamp(step, state.run.firstStep, state.run.steps), playing: false });
}

export const selectedSpans = () =>
  state.selection.flatMap((id) => state.run.motion.spanAt(id, state.step) ?? []);

/** @param {number[]} ids Those that the run lacks are left out. */
export function selectShapes(ids) {
  update({ selection: ids.filter((id) => state.run.motion.byShape.has(id)) });
}

/**
 * Puts another run in this one's place. The step, camera and selection stay as far as it has them.
 * @param {Run} run
 * @param {State["ghost"]} ghost
 */
export function showRun(run, ghost = null) {
  const followed = state.followed !== null && run.motion.byShape.has(state.followed) ? state.followed : null;
  update({ run, ghost, followed, record: null, step: clamp(state.step, run.firstStep, run.steps) });
  selectShapes(state.selection);
}

/**
 * Adds later steps to the run. The step on show stays.
 * @param {RunData} data
 */
export function extendRun(data) {
  state.run.extend(data);
  update({ extent: {}, shapes: data.shapes ? {} : state.shapes });
}
