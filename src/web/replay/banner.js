// The banner over the scene: the failure, and for a diff all that the terminal says of the test.
import { byId, element, fill } from "web/base/dom.js";
import { state } from "web/state/state.js";
/** @import { Diff, Index } from "web/run/data.js" */

/**
 * @param {Diff} diff
 * @param {string | undefined} failure
 * @param {string | undefined} note
 */
function diffLines(diff, failure, note) {
  const { run, ghost } = state;
  const other = ghost?.motion.steps ?? run.steps;
  const within = diff.step !== undefined && diff.step <= run.steps;
  const lines = [
    note,
    other !== run.steps && `With the mod the run ends at step ${run.steps}; without it, at step ${other}.`,
    diff.step !== undefined &&
      (within ? `The log first differs at step ${diff.step}:` : "Only the log without it goes on:"),
    diff.without && `  without: ${diff.without}`,
    diff.with && `  with:    ${diff.with}`,
    diff.cause,
  ];
  // A failure can be long, so it comes last.
  return [
    element("strong", diff.outcome),
    element("p", lines.filter(Boolean).join("\n")),
    failure && element("p.failure", failure),
  ];
}

/**
 * The banner tells of one world. Over any other, it only offers the way back.
 * @param {Index} index
 * @param {string | undefined} note
 * @param {() => void} reopen
 */
export function showBanner({ diff, message, world }, note, reopen) {
  byId("message").hidden = !diff && !message;
  byId("message").classList.toggle("diff", Boolean(diff));
  if (state.run && state.run.number !== world) {
    const back = Object.assign(element("button", `Go to world ${world}`), { onclick: reopen });
    fill(
      byId("message"),
      element("p.elsewhere", `The ${diff ? "difference" : "failure"} is in world ${world}.`, back),
    );
  } else {
    fill(byId("message"), ...(diff ? diffLines(diff, message, note) : [element("p", message)]));
  }
}
