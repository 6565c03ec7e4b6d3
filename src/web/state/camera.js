// The mapping between the world, where y is up, and the canvas.
import { byId } from "web/base/dom.js";
import { clamp } from "web/base/util.js";
import { centreOf } from "web/run/motion.js";
import { selectedSpans, state, update } from "web/state/state.js";
/** @import { Point, Pose } from "web/base/util.js" */
/** @import { Placed } from "web/run/motion.js" */

/** @typedef {ReturnType<typeof currentView>} View */

/** The part of the canvas that a fitted run fills. */
const FIT_PART = 0.93;
const ZOOM_RANGE = 1e4;

const canvasSize = () => ({ width: byId("scene").clientWidth, height: byId("scene").clientHeight });

function fittedCamera() {
  const [left, bottom, right, top] = state.run.view;
  const { width, height } = canvasSize();
  const scale = FIT_PART * Math.min(width / (right - left), height / (top - bottom));
  return { x: (left + right) / 2, y: (bottom + top) / 2, scale };
}

function currentCamera() {
  const { run, step, followed } = state;
  const camera = state.camera ?? fittedCamera();
  const span = followed !== null && run.motion.spanAt(followed, step);
  if (!span) return camera;
  const [x, y] = centreOf(run.motion.place(span, step));
  return { x, y, scale: camera.scale };
}

/** The camera now, with the canvas's size, and functions to and from its pixels. */
export function currentView() {
  const { x, y, scale } = currentCamera();
  const { width, height } = canvasSize();
  return {
    ...{ x, y, scale, width, height },
    /** @type {(point: number[]) => Point} */
    toScreen: ([wx, wy]) => [width / 2 + (wx - x) * scale, height / 2 - (wy - y) * scale],
    /** @type {(pixel: number[]) => Point} */
    toWorld: ([px, py]) => [x + (px - width / 2) / scale, y - (py - height / 2) / scale],
  };
}

/**
 * Whether any of a shape may be on the canvas.
 * @type {(view: View, placed: Placed) => boolean}
 */
export function inView(view, placed) {
  const [x, y] = centreOf(placed);
  /** @type {(offset: number, pixels: number) => boolean} */
  const near = (offset, pixels) => (Math.abs(offset) - placed.span.figure.size) * view.scale < pixels / 2;
  return near(x - view.x, view.width) && near(y - view.y, view.height);
}

/**
 * A path in a body's coordinates, in pixels.
 * @type {(view: View, pose: Pose, path: Path2D) => Path2D}
 */
export function screenPath(view, pose, path) {
  const [e, f] = view.toScreen([pose.x, pose.y]);
  const cos = Math.cos(pose.angle) * view.scale;
  const sin = Math.sin(pose.angle) * view.scale;
  const placed = new Path2D();
  placed.addPath(path, { a: cos, b: -sin, c: -sin, d: -cos, e, f });
  return placed;
}

/**
 * Moves the scene by so many pixels, which ends following.
 * @type {(right: number, down: number) => void}
 */
export function panBy(right, down) {
  const { x, y, scale } = currentCamera();
  update({ camera: { x: x - right / scale, y: y + down / scale, scale }, followed: null });
}

/**
 * Zooms about a pixel, by default the middle one.
 * @type {(factor: number, pixel?: Point) => void}
 */
export function zoomBy(factor, pixel) {
  const view = currentView();
  const fitted = fittedCamera().scale;
  const scale = clamp(view.scale * factor, fitted / ZOOM_RANGE, fitted * ZOOM_RANGE);
  const [x, y] = pixel ? view.toWorld(pixel) : [view.x, view.y];
  const kept = view.scale / scale;
  update({ camera: { x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, scale } });
}

export const fitRun = () => update({ camera: null, followed: null });

/** The first selected shape whose body ever moves, or else the first. */
export function mainSelectedSpan() {
  const spans = selectedSpans();
  return spans.find(({ body }) => state.run.motion.tracks.byBody[body]?.length > 1) ?? spans.at(0);
}

/** Follows a selected shape, whatever is selected later; or stops, and leaves the camera where it is. */
export function toggleFollowing() {
  if (state.followed !== null) panBy(0, 0);
  else update({ followed: mainSelectedSpan()?.shape ?? null });
}

/**
 * Brings a world point to the middle if it is off the canvas, unless a shape is being followed.
 * @param {Point} point
 */
export function reveal([x, y]) {
  const view = currentView();
  const [px, py] = view.toScreen([x, y]);
  const hidden = px < 0 || py < 0 || px > view.width || py > view.height;
  if (hidden && state.followed === null) update({ camera: { x, y, scale: view.scale } });
}
