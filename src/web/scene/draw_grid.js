// The grid behind the scene, numbered in the world's units.
import style from "web/base/style.json";
import { theme } from "web/base/theme.js";
import { setStroke, strokeLine } from "web/scene/pen.js";
/** @import { Frame } from "web/scene/pen.js" */

const GRID_PIXELS = 70;

/**
 * The least of 1, 2 and 5 times a power of ten that is at least `least`.
 * @param {number} least
 */
function roundSpacing(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @type {(low: number, high: number, spacing: number) => number[]} */
function gridValues(low, high, spacing) {
  const first = Math.ceil(low / spacing);
  const length = Math.floor(high / spacing) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * spacing).toPrecision(12)));
}

/** @param {Frame} frame */
export function drawGrid({ context, view }) {
  const spacing = roundSpacing(GRID_PIXELS / view.scale);
  const [left, top] = view.toWorld([0, 0]);
  const [right, bottom] = view.toWorld([view.width, view.height]);
  setStroke(context, theme.grid, 1);
  context.fillStyle = theme.faint;
  context.font = `10px ${style.font}`;
  for (const x of gridValues(left, right, spacing)) {
    const px = Math.round(view.toScreen([x, 0])[0]) + 0.5;
    strokeLine(context, [
      [px, 0],
      [px, view.height],
    ]);
    if (px > 30 && px < view.width - 30) context.fillText(String(x), px + 4, view.height - 5);
  }
  for (const y of gridValues(bottom, top, spacing)) {
    const py = Math.round(view.toScreen([0, y])[1]) + 0.5;
    strokeLine(context, [
      [0, py],
      [view.width, py],
    ]);
    if (py > 14 && py < view.height - 16) context.fillText(String(y), 5, py - 4);
  }
}
