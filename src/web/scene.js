// The canvas: draws one step, back to front, and finds the shape under a pixel.
import { currentView, inView } from "./camera.js";
import { byId, clearCanvas, themeColour } from "./dom.js";
import { drawGrid } from "./draw_grid.js";
import { drawJoints } from "./draw_joints.js";
import { drawContacts, drawHalos, drawOverlaps, drawTrails } from "./draw_marks.js";
import { drawNames } from "./draw_names.js";
import { drawGhost, drawShapes, shapePath } from "./draw_shapes.js";
import { selectedSpans, state, watch } from "./state.js";
import { counted, wholeNumber } from "./util.js";

const THEME = ["canvas", "grid", "text", "faint", "accent", "contact", "filtered", "ghost", "joint", "font"];
/** A click this many pixels from a shape still picks it. */
const PICK_SLACK = 6;

/** The open contacts if this step's were kept, and in any case those that began in it. */
function contactsAt({ points, log }, step) {
  const open = points.at(step) ?? [];
  const known = new Set(open.flatMap(({ a, b }) => [`${a},${b}`, `${b},${a}`]));
  return open.concat(log.begins(step, step).filter(({ a, b }) => !known.has(`${a},${b}`)));
}

function currentFrame() {
  const { run, step, show } = state;
  const view = currentView();
  const alive = run.motion.placedAt(step);
  return {
    ...{ run, step, view },
    context: clearCanvas(byId("scene")),
    theme: Object.fromEntries(THEME.map((name) => [name, themeColour(name)])),
    bodyCount: new Set(alive.map(({ span }) => span.body)).size,
    placed: alive.filter((shape) => inView(view, shape)),
    contacts: show.contacts ? contactsAt(run, step) : [],
    overlaps: show.filtered ? run.misses.overlapsAt(step) : [],
    selectedBodies: new Set(selectedSpans().map((span) => span.body)),
  };
}

function describeFrame({ run, step, bodyCount, overlaps }) {
  const kept = run.motion.tracks.keptStep(step);
  const parts = [counted(bodyCount, "body", "bodies")];
  if (overlaps.length > 0) parts.push(counted(overlaps.length, "filtered overlap"));
  if (kept !== step) parts.push(`positions of step ${wholeNumber(kept)}`);
  return parts.join(" · ");
}

function drawScene() {
  const frame = currentFrame();
  const { show } = state;
  drawGrid(frame);
  drawHalos(frame);
  if (show.trails) drawTrails(frame);
  drawShapes(frame);
  if (show.ghost && frame.run.ghost) drawGhost(frame);
  drawOverlaps(frame);
  drawJoints(frame);
  if (show.contacts) drawContacts(frame);
  drawNames(frame, show.names);
  byId("frame-note").value = describeFrame(frame);
}

/** The shapes at a pixel, smallest first, so that nothing hides behind a large sensor or wall. */
export function spansAt(pixel) {
  const view = currentView();
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.lineWidth = 2 * PICK_SLACK;
  const placed = state.run.motion.placedAt(state.step).filter((shape) => inView(view, shape));
  placed.sort((p, q) => p.span.figure.reach - q.span.figure.reach);
  const within = placed.filter((shape) => context.isPointInPath(shapePath(view, shape, "fill"), ...pixel));
  const near = placed.filter((shape) => context.isPointInStroke(shapePath(view, shape), ...pixel));
  const tiny = near.filter(({ span }) => span.figure.thin || span.figure.reach * view.scale < PICK_SLACK);
  const close = within.filter((shape) => tiny.includes(shape));
  return [...new Set([...close, ...tiny, ...within, ...near])].map(({ span }) => span);
}

export function startScene() {
  watch(["step", "camera", "selection", "show", "surface"], drawScene);
}
