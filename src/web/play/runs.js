// Puts what the server sends on show: later steps of the run, another run with the last as its ghost, or
// another world.
import { placePoint } from "web/base/util.js";
import { atPresent, runReplaced } from "web/play/clock.js";
import { Run } from "web/run/run.js";
import { extendRun, showRun, state, update } from "web/state/state.js";
/** @import { Cursor } from "web/play/server.js" */
/** @import { RunData } from "web/run/data.js" */
/** @import { Span } from "web/run/motion.js" */

/** A run that is replaced this soon, as while a slider is dragged, passes its ghost on and does not become one. */
const BRIEF_MILLISECONDS = 700;
/** Past either of these since the run was last sent whole, it is asked for again. The server thins it to fit. */
const MOST_KEYFRAMES = 2000000;
const MOST_UPDATES = 50000;

const shown = { run: 0, since: 0, keyframes: 0, updates: 0 };

export const isOvergrown = () => shown.keyframes > MOST_KEYFRAMES || shown.updates > MOST_UPDATES;

/** @type {(span: Span, view: number[]) => boolean} */
function liesWithin({ pose, figure: { box } }, [left, bottom, right, top]) {
  const corners = [placePoint(pose, [box[0], box[1]]), placePoint(pose, [box[2], box[3]])];
  return corners.every(([x, y]) => x >= left && x <= right && y >= bottom && y <= top);
}

/**
 * In a level that is larger than the view, the shape to keep in sight.
 * @param {Run} run
 */
function heroOf({ motion, view }) {
  if (motion.spans.every((span) => span.side.type !== "static" || liesWithin(span, view))) return null;
  return motion.spans.find((span) => [span.bodyName, span.side.layer].includes("player"))?.shape ?? null;
}

/**
 * Text that is the same for two runs that start in the same static scenery.
 * @param {Run} run
 */
const sceneryOf = ({ motion }) =>
  motion.spans
    .filter(({ from, side }) => from === 0 && side.type === "static" && !side.sensor)
    .map(({ pose, figure }) => [pose.x, pose.y, figure.box])
    .join();

/** @type {(data: RunData, cursor: Cursor) => void} */
function replaceRun(data, cursor) {
  const [old, run] = [state.run, new Run(data, cursor.world)];
  const isRerun = Boolean(old) && cursor.run !== shown.run;
  if (old?.number === run.number) {
    const keepGhost = !isRerun || (state.ghost && performance.now() - shown.since < BRIEF_MILLISECONDS);
    // The camera stays, so that only what has changed moves; unless that is the level.
    if (sceneryOf(run) === sceneryOf(old)) run.view = old.view;
    showRun(run, keepGhost ? state.ghost : { motion: old.motion, label: "the run before", last: old.steps });
  } else {
    showRun(run);
    update({ step: run.steps, camera: null, followed: heroOf(run), selection: [] });
  }
  if (isRerun) runReplaced();
  Object.assign(
    shown,
    { keyframes: 0, updates: 0 },
    isRerun || !old ? { run: cursor.run, since: performance.now() } : {},
  );
}

/** @type {(data: RunData, cursor: Cursor) => void} */
export function showSteps(data, cursor) {
  const follows = !state.run || atPresent();
  if (data.view) {
    replaceRun(data, cursor);
  } else {
    extendRun(data);
    shown.keyframes += data.keyframes.entries;
    shown.updates++;
  }
  if (follows) update({ step: state.run.steps });
}
