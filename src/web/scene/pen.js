// Strokes that several parts of the scene share. Points are in pixels.
import style from "web/base/style.json";
/** @import { Point } from "web/base/util.js" */
/** @import { Placed } from "web/run/motion.js" */
/** @import { Run } from "web/run/run.js" */
/** @import { View } from "web/state/camera.js" */

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

/**
 * @typedef {object} Frame One step, being drawn.
 * @property {CanvasRenderingContext2D} context
 * @property {View} view
 * @property {Run} run
 * @property {number} step
 * @property {Placed[]} placed The shapes in view.
 * @property {Set<number>} selectedBodies
 */

/** @type {(context: Context, colour: string, width: number, dash?: number[]) => void} */
export function setStroke(context, colour, width, dash = []) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dash);
}

/** @type {(context: Context, points: Point[]) => void} */
export function strokeLine(context, points) {
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  context.stroke();
}

/**
 * `angle` is a direction in the world, where y is up.
 * @type {(context: Context, from: Point, angle: number, length: number) => void}
 */
export function strokeArrow(context, [x, y], angle, length) {
  const [cos, sin] = [Math.cos(angle), -Math.sin(angle)];
  /** @type {(along: number, aside: number) => Point} */
  const at = (along, aside) => [x + cos * along - sin * aside, y + sin * along + cos * aside];
  const head = Math.min(length * style.arrow.head, style.arrow.longest_head);
  const spread = head * style.arrow.spread;
  strokeLine(context, [at(0, 0), at(length, 0)]);
  strokeLine(context, [at(length - head, spread), at(length, 0), at(length - head, -spread)]);
}

/** @type {(centre: Point, radius: number) => Path2D} */
export function circlePath([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
