// Ties the page's transport to the game's clock. The game runs only while the page plays at the present step.
// Anywhere earlier, the page plays back what it has, as a replay does.
import { byId } from "web/base/dom.js";
import { send } from "web/play/server.js";
import { onStatus, status } from "web/play/status.js";
import { state, update, watch } from "web/state/state.js";
/** @import { Status } from "web/play/server.js" */

/** What the server was last told, or last said. */
const agreed = { running: false, speed: 1 };
let resumeOnNextRun = false;

export const atPresent = () => state.step === state.run.steps;

/** Whether keys and clicks are meant for the game. */
export const isRunning = () => state.live && state.playing;

/** @param {Status} before */
function heedServer(before) {
  if (status.speed !== before.speed) update({ speed: (agreed.speed = status.speed) });
  if (status.running !== before.running) agreed.running = status.running;
  const changed = status.running !== before.running || status.ended !== before.ended;
  if (changed && (!state.run || atPresent())) update({ playing: agreed.running && !status.ended });
  if (!status.started && state.run && !status.ended) update({ playing: true });
  update({ live: Boolean(state.run) && atPresent() && !status.ended });
}

/** A script that has ended is left running, so that it goes on if an edit makes it longer. */
function tellServer() {
  update({ live: atPresent() && !status.ended });
  if (state.speed !== agreed.speed) send("speed", (agreed.speed = state.speed));
  if (isRunning() !== agreed.running && !(status.ended && atPresent()))
    send("running", (agreed.running = isRunning()));
}

/**
 * Has the server make another run, and plays on from its end once that is on show.
 * @param {unknown[]} command
 */
export function playOnAfter(...command) {
  update({ playing: false });
  send("running", (agreed.running = false));
  send(...command);
  resumeOnNextRun = true;
}

/** Call it when another run has taken the place of the last. */
export function runReplaced() {
  if (resumeOnNextRun) update({ step: state.run.steps, playing: true });
  resumeOnNextRun = false;
}

/**
 * At the present, a step forward is one that the game has yet to take.
 * @param {Event} event The page's own handler does not get it then.
 * @param {number} count
 */
export function stepAhead(event, count) {
  if (!state.live) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  agreed.running = false;
  update({ playing: false });
  send("step", count);
}

export function startClock() {
  onStatus(heedServer);
  watch(["playing", "step", "speed", "live"], tellServer);
  byId("forward").addEventListener("click", (event) => stepAhead(event, 1), { capture: true });
}
