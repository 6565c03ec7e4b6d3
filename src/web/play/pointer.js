// Gives the pointer to a running game that reads it. Otherwise it selects and pans, as in a replay.
import { byId } from "web/base/dom.js";
import { roundedNumber } from "web/base/util.js";
import { isRunning } from "web/play/clock.js";
import { send } from "web/play/server.js";
import { status } from "web/play/status.js";
import { currentView } from "web/state/camera.js";
import { watch } from "web/state/state.js";

/** Positions are rounded to this part of a pixel or finer, which keeps input files easy to read. */
const PIXEL_PART = 0.1;

/** @type {number[] | undefined} Where it last was on the canvas. */
let pixel;
let sent = "";
let down = false;

const isForGame = () => isRunning() && status.keys.includes("pointer");

/** A still pointer moves through the world when the camera does. */
function sendPosition() {
  byId("scene").classList.toggle("aiming", isForGame());
  if (!pixel || !isForGame()) return;
  const view = currentView();
  const position = view.toWorld(pixel).map((value) => Number(roundedNumber(value, PIXEL_PART / view.scale)));
  if (String(position) !== sent) send("pointer", ...position);
  sent = String(position);
}

/** @param {PointerEvent} event */
function move(event) {
  pixel = [event.offsetX, event.offsetY];
  sendPosition();
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button !== 0 || !isForGame()) return;
  event.stopImmediatePropagation();
  byId("scene").setPointerCapture(event.pointerId);
  move(event);
  send("key", "pointer", (down = true));
}

export function startGamePointer() {
  const canvas = byId("scene");
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerdown", press, { capture: true });
  canvas.addEventListener("lostpointercapture", () => down && send("key", "pointer", (down = false)));
  watch(["step", "playing", "camera"], sendPosition);
}
