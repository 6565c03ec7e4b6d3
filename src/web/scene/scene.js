// The canvas: draws one step, back to front, and finds the shapes under a pixel.
import { byId, clearCanvas, scratchContext } from "web/base/dom.js";
import { counted, wholeNumber } from "web/base/util.js";
import { bySize } from "web/run/motion.js";
import { drawGrid } from "web/scene/draw_grid.js";
import { drawJoints } from "web/scene/draw_joints.js";
import { drawContacts, drawHalos, drawOverlaps, drawTrails, drawVelocities } from "web/scene/draw_marks.js";
import { drawNames } from "web/scene/draw_names.js";
import { drawGhost, drawShapes, shapePath } from "web/scene/draw_shapes.js";
import { currentView, inView } from "web/state/camera.js";
import { selectedSpans, state, watch } from "web/state/state.js";
/** @import { Point } from "web/base/util.js" */

/** @type {(bodies: number, overlaps: number) => string} */
function describeStep(bodies, overlaps) {
  const kept = Math.max(0, state.run.motion.tracks.keptStep(state.step));
  const parts = [counted(bodies, "body", "bodies")];
  if (overlaps > 0) parts.push(counted(overlaps, "filtered overlap"));
  if (kept !== state.step) parts.push(`positions of step ${wholeNumber(kept)}`);
  return parts.join(" · ");
}

function drawScene() {
  const { run, step, show, ghost } = state;
  const view = currentView();
  const alive = run.motion.placedAt(step);
  const overlaps = show.filtered ? run.misses.overlapsAt(step) : [];
  const frame = {
    ...{ run, step, view },
    context: clearCanvas(byId("scene", HTMLCanvasElement)),
    placed: alive.filter((shape) => inView(view, shape)),
    selectedBodies: new Set(selectedSpans().map((span) => span.body)),
  };
  drawGrid(frame);
  drawHalos(frame);
  if (show.trails) drawTrails(frame);
  drawShapes(frame);
  if (show.ghost && ghost && step <= (ghost.last ?? step)) drawGhost(frame, ghost.motion);
  drawOverlaps(frame, overlaps);
  drawJoints(frame);
  if (show.contacts) drawContacts(frame);
  drawVelocities(frame);
  drawNames(frame, show.names);
  byId("frame-note").textContent = describeStep(
    new Set(alive.map(({ span }) => span.body)).size,
    overlaps.length,
  );
}

/**
 * The shapes at a pixel, smallest first, so that nothing hides behind a large sensor or wall.
 * @param {Point} pixel
 * @param {number} slack How many pixels from a shape still count as on it.
 */
export function spansAt(pixel, slack) {
  const view = currentView();
  const context = scratchContext(1, 1);
  context.lineWidth = 2 * slack;
  const placed = state.run.motion.placedAt(state.step).filter((shape) => inView(view, shape));
  placed.sort((p, q) => bySize(p.span, q.span));
  const within = placed.filter((shape) => context.isPointInPath(shapePath(view, shape, "fill"), ...pixel));
  const near = placed.filter((shape) => context.isPointInStroke(shapePath(view, shape), ...pixel));
  const tiny = near.filter(({ span }) => span.figure.thin || span.figure.size * view.scale < 2 * slack);
  const close = within.filter((shape) => tiny.includes(shape));
  return [...new Set([...close, ...tiny, ...within, ...near])].map(({ span }) => span);
}

export function startScene() {
  watch(["step", "shapes", "ghost", "camera", "followed", "selection", "show", "surface"], drawScene);
}
