// The mapping between the world, where y is up, and the canvas.
import { byId } from "./dom.js";
import { selectedSpans, state, update } from "./state.js";
import { clamp } from "./util.js";

/** The part of the canvas that a fitted run fills. */
const FIT_PART = 0.93;
const ZOOM_RANGE = 1e4;

const canvasSize = () => ({ width: byId("scene").clientWidth, height: byId("scene").clientHeight });

function fittedCamera() {
  const [left, bottom, right, top] = state.run.data.view;
  const { width, height } = canvasSize();
  const scale = FIT_PART * Math.min(width / (right - left), height / (top - bottom));
  return { x: (left + right) / 2, y: (bottom + top) / 2, scale };
}

/** The camera now, with the canvas's size, and functions to and from its pixels. */
export function currentView() {
  const [followed] = state.show.follow ? selectedSpans() : [];
  const camera = state.camera ?? fittedCamera();
  const { x, y } = followed ? state.run.motion.poseOf(followed, state.step) : camera;
  const { scale } = camera;
  const { width, height } = canvasSize();
  return {
    ...{ x, y, scale, width, height },
    toScreen: (wx, wy) => [width / 2 + (wx - x) * scale, height / 2 - (wy - y) * scale],
    toWorld: (px, py) => [x + (px - width / 2) / scale, y - (py - height / 2) / scale],
  };
}

/** Whether any of a placed shape may be on the canvas. */
export function inView(view, { span, pose }) {
  const near = (offset, pixels) => (Math.abs(offset) - span.figure.reach) * view.scale < pixels / 2;
  return near(pose.x - view.x, view.width) && near(pose.y - view.y, view.height);
}

/** A path in a body's coordinates, in pixels. */
export function screenPath(view, pose, path) {
  const [e, f] = view.toScreen(pose.x, pose.y);
  const cos = Math.cos(pose.angle) * view.scale;
  const sin = Math.sin(pose.angle) * view.scale;
  const placed = new Path2D();
  placed.addPath(path, { a: cos, b: -sin, c: -sin, d: -cos, e, f });
  return placed;
}

/** Moves the scene by so many pixels. */
export function panBy(right, down) {
  const { x, y, scale } = currentView();
  const camera = { x: x - right / scale, y: y + down / scale, scale };
  update({ camera, show: state.show.follow ? { ...state.show, follow: false } : state.show });
}

/** Zooms about a pixel, by default the middle one. */
export function zoomBy(factor, pixel) {
  const view = currentView();
  const fitted = fittedCamera().scale;
  const scale = clamp(view.scale * factor, fitted / ZOOM_RANGE, fitted * ZOOM_RANGE);
  const [x, y] = pixel ? view.toWorld(...pixel) : [view.x, view.y];
  const kept = view.scale / scale;
  update({ camera: { x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, scale } });
}

export const fitRun = () => update({ camera: null, show: { ...state.show, follow: false } });

/** Brings a world point to the middle, if it is off the canvas. */
export function reveal({ x, y }) {
  const view = currentView();
  const [px, py] = view.toScreen(x, y);
  if (px < 0 || py < 0 || px > view.width || py > view.height)
    update({ camera: { x, y, scale: view.scale } });
}
