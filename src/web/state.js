// What the page shows. Views watch the fields that they depend on, and run once after a batch of changes.
import { clamp } from "./util.js";

export const state = {
  run: null,
  step: 0,
  playing: false,
  speed: 1,
  /** { x, y, scale }: the world point in the middle, and pixels per unit. Null fits the run. */
  camera: null,
  /** Up to two shape ids, on different bodies. */
  selection: [],
  show: { names: true, contacts: true, filtered: true, trails: false, ghost: true, follow: false },
  tab: "events",
  query: "",
  /** A new object whenever the page's size or colour scheme changes. */
  surface: {},
};

const views = [];
let changedFields = new Set();

function runViews() {
  const fields = changedFields;
  changedFields = new Set();
  for (const view of views) if (view.fields.some((field) => fields.has(field))) view.render();
}

export function update(changes) {
  for (const [field, value] of Object.entries(changes)) {
    if (state[field] === value) continue;
    if (changedFields.size === 0) queueMicrotask(runViews);
    state[field] = value;
    changedFields.add(field);
  }
}

/** Every view depends on the run. */
export function watch(fields, render) {
  views.push({ fields: ["run", ...fields], render });
}

/** Pauses at a step. */
export function seek(step) {
  update({ step: clamp(step, 0, state.run.data.steps), playing: false });
}

export const selectedSpans = () => state.selection.map((id) => state.run.motion.spanAt(id, state.step));

export function selectShapes(ids) {
  update({ selection: ids.filter((id) => state.run.motion.byShape.has(id)) });
}
