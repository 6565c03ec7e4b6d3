// The live page of `carom play`: a replay's views, fed by the server, and the controls of the game.
import { startViews } from "web/controls/views.js";
import { startClock } from "web/play/clock.js";
import { startKeyboard } from "web/play/keyboard.js";
import { showMessage, showOutput, startPanel } from "web/play/panel.js";
import { startParams } from "web/play/params.js";
import { startGamePointer } from "web/play/pointer.js";
import { isOvergrown, showSteps } from "web/play/runs.js";
import { nextUpdate } from "web/play/server.js";
import { setStatus, status } from "web/play/status.js";
/** @import { Cursor, Update } from "web/play/server.js" */

/** The page asks for no more while this many updates wait for a frame. A hidden page has no frames. */
const MOST_WAITING = 2;
const RETRY_MILLISECONDS = 1000;

/** @type {Update[]} */
const waiting = [];

function showUpdates() {
  for (const { view, cursor, status: latest, output } of waiting.splice(0)) {
    if (view) showSteps(view, cursor);
    if (output !== undefined) showOutput(output);
    if (latest) setStatus(latest);
  }
}

async function follow() {
  /** @type {Cursor} */
  let cursor = {};
  for (;;) {
    const update = await nextUpdate(isOvergrown() ? { ...cursor, step: undefined } : cursor).catch(
      () => null,
    );
    if (update) {
      cursor = update.cursor;
      waiting.push(update);
      const shown = new Promise((done) => requestAnimationFrame(() => done(showUpdates())));
      if (waiting.length >= MOST_WAITING || update.view?.view) await shown;
    } else {
      cursor = {};
      setStatus({ ...status, running: false, catching_up: false });
      showMessage("carom play is not answering. If it has ended, start it again and open its new address.");
      await new Promise((done) => setTimeout(done, RETRY_MILLISECONDS));
    }
  }
}

startViews();
startClock();
startPanel();
startParams();
startKeyboard();
startGamePointer();
follow();
