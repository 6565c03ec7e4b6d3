// The mouse and fingers on the scene: drag to pan, scroll or pinch to zoom, click to select.
import { panBy, zoomBy } from "./camera.js";
import { byId } from "./dom.js";
import { spansAt } from "./scene.js";
import { selectedSpans, selectShapes } from "./state.js";

/** A press that travels fewer pixels than this is a click. */
const CLICK_TRAVEL = 5;

/** A click adds a body to a lone selection, or starts afresh. A second click in one place goes deeper. */
function pickAt(pixel) {
  const selected = selectedSpans();
  const lone = selected.length === 1 ? selected[0] : null;
  const span = spansAt(pixel).find(({ body }) => body !== lone?.body);
  selectShapes(span ? [lone, span].filter(Boolean).map(({ shape }) => shape) : []);
}

const pixelOf = (event) => [event.offsetX, event.offsetY];
const pixelsApart = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1]);

export function startPointer() {
  const canvas = byId("scene");
  const pressed = new Map();
  let travel = 0;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    travel = pressed.size === 0 ? 0 : Infinity;
    pressed.set(event.pointerId, pixelOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!from) return;
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    pressed.set(event.pointerId, to);
    travel += pixelsApart(from, to);
    if (other) zoomBy((pixelsApart(to, other) + 1) / (pixelsApart(from, other) + 1), other);
    else if (travel >= CLICK_TRAVEL) panBy(to[0] - from[0], to[1] - from[1]);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travel < CLICK_TRAVEL) pickAt(pixelOf(event));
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
