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
const MOST_WAITING = 3;
/** An update in hand is given up once it has been spare for this many frames in a row. */
const SPARE_FRAMES = 40;
const RETRY_MILLISECONDS = 1000;

/** @type {Update[]} */
const waiting = [];
let spareFrames = 0;
/** @type {Promise<void> | undefined} */
let nextFrame;

/** @param {Update} update */
function show({ view, cursor, status: latest, output }) {
  if (view) showSteps(view, cursor);
  if (output !== undefined) showOutput(output);
  if (latest) setStatus(latest);
}

/**
 * Steps that arrive just as a frame starts would be shown two in one frame and none in the next. So the second
 * of two waits for a frame of its own, for as long as that proves necessary.
 */
function showFrame() {
  const stepped = waiting.filter(({ view }) => view);
  spareFrames = stepped.length === 2 ? spareFrames + 1 : 0;
  const holdsOne = stepped.length === 2 && spareFrames < SPARE_FRAMES;
  waiting.splice(0, holdsOne ? waiting.indexOf(stepped[1]) : waiting.length).forEach(show);
  nextFrame = undefined;
  if (holdsOne) askForFrame();
}

function askForFrame() {
  return (nextFrame ??= new Promise((done) => requestAnimationFrame(() => done(showFrame()))));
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
      askForFrame();
      // A whole run must be on show before the next request, or it would be asked for twice.
      while (waiting.length >= (update.view?.view ? 1 : MOST_WAITING)) await askForFrame();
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
