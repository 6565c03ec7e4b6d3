// The mouse and fingers on the scene: drag to pan, scroll or pinch to zoom, click to select.
import { byId } from "web/base/dom.js";
import { groupBy } from "web/base/util.js";
import { spansAt } from "web/scene/scene.js";
import { panBy, zoomBy } from "web/state/camera.js";
import { selectedSpans, selectShapes, state } from "web/state/state.js";
/** @import { Point } from "web/base/util.js" */
/** @import { Span } from "web/run/motion.js" */

/**
 * How many pixels a click may drift, and how far it may miss a shape.
 * @param {PointerEvent} event
 */
const slackOf = (event) => (event.pointerType === "mouse" ? 5 : 12);

/**
 * A click adds a body to a lone selection, or starts afresh. Further clicks on a stack of bodies go through
 * each of them, alone and with those beneath it.
 * @param {Span[]} spans Under the click.
 */
function pick(spans) {
  const stack = [...groupBy(spans, (span) => span.body).values()].map(([span]) => span);
  const selected = selectedSpans();
  const outside = selected.length > 0 && stack.every(({ body }) => body !== selected[0].body);
  const withOutside = outside ? [[selected[0]], ...stack.map((span) => [selected[0], span])] : [];
  const within = stack.flatMap((span, i) => [[span], ...stack.slice(i + 1).map((other) => [span, other])]);
  const choices = [...withOutside, ...within];
  const bodies = (/** @type {Span[]} */ choice) => choice.map(({ body }) => body).join();
  const current = choices.findIndex((choice) => bodies(choice) === bodies(selected));
  const next = current < 0 ? within[0] : choices[current + 1];
  selectShapes(next?.map(({ shape }) => shape) ?? []);
}

/** @type {(event: MouseEvent) => Point} */
const pixelOf = (event) => [event.offsetX, event.offsetY];
/** @type {(p: Point, q: Point) => number} */
const pixelsApart = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1]);

/** @type {Map<number, Point>} Where each pressed pointer was last heeded. */
const pressed = new Map();
/** @type {"click" | "drag" | "pinch"} A pinch stays one until every finger has lifted. */
let gesture = "click";

/** @param {PointerEvent} event */
function move(event) {
  const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
  if (!from || (gesture === "click" && pixelsApart(from, to) < slackOf(event))) return;
  const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
  pressed.set(event.pointerId, to);
  if (gesture === "click") gesture = "drag";
  if (other) zoomBy((pixelsApart(to, other) + 1) / (pixelsApart(from, other) + 1), other);
  else if (gesture === "drag" || state.followed === null) panBy(to[0] - from[0], to[1] - from[1]);
}

export function startPointer() {
  const canvas = byId("scene");
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    gesture = pressed.size === 0 ? "click" : "pinch";
    pressed.set(event.pointerId, pixelOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", (event) => {
    const start = pressed.get(event.pointerId);
    pressed.delete(event.pointerId);
    if (start && gesture === "click") pick(spansAt(start, slackOf(event)));
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoomBy(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), pixelOf(event));
    },
    { passive: false },
  );
}
