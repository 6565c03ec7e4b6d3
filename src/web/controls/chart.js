// One series against the timeline, with the bounds that it was to keep.
import { clearCanvas, element } from "web/base/dom.js";
import style from "web/base/style.json";
import { faded, theme } from "web/base/theme.js";
import { floorIndex, shortNumber, wholeNumber } from "web/base/util.js";
import { partOfRun } from "web/controls/timeline.js";
import { setStroke, strokeLine } from "web/scene/pen.js";
/** @import { Point } from "web/base/util.js" */
/** @import { Series } from "web/run/series.js" */

/** The pixels above the highest value, where the caption stands, and below the lowest. */
const [TOP, BOTTOM] = [19, 5];

/**
 * Of the values in each column of pixels, only the lowest and the highest are drawn.
 * @param {Series} series
 * @param {number} width
 * @returns {Point[]} The x in pixels, and the value.
 */
function outline({ steps, values }, width) {
  const points = [];
  for (let i = 0; i < steps.length;) {
    const column = Math.floor(partOfRun(steps[i]) * width);
    let [low, high] = [i, i];
    for (; i < steps.length && Math.floor(partOfRun(steps[i]) * width) === column; i++) {
      if (values[i] < values[low]) low = i;
      if (values[i] > values[high]) high = i;
    }
    points.push(Math.min(low, high), Math.max(low, high));
  }
  return points.map((i) => [partOfRun(steps[i]) * width, values[i]]);
}

export class Chart {
  /**
   * @param {Series} series
   * @param {{ min?: number, max?: number }} bounds
   */
  constructor(series, bounds) {
    this.series = series;
    this.bounds = bounds;
    this.canvas = document.createElement("canvas");
    this.value = element("output");
    this.range = element("span.range");
    const caption = element("figcaption", element("bdi", series.name), this.value, this.range);
    this.node = element("figure.chart", this.canvas, caption);
  }

  draw() {
    const { series, canvas } = this;
    const context = clearCanvas(canvas);
    const { clientWidth: width, clientHeight: height } = canvas;
    const points = outline(series, width);
    const values = points.map(([, value]) => value);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const limits = [this.bounds.min, this.bounds.max].flatMap((bound) => bound ?? []);
    const [low, high] = [Math.min(least, ...limits), Math.max(most, ...limits)];
    const yOf = (/** @type {number} */ value) =>
      TOP + (high > low ? (high - value) / (high - low) : 0.5) * (height - TOP - BOTTOM);
    this.range.textContent = least < most ? `${series.format(least)} to ${series.format(most)}` : "";
    setStroke(context, theme.line, 1);
    if (low < 0 && high > 0)
      strokeLine(context, [
        [0, yOf(0)],
        [width, yOf(0)],
      ]);
    this.drawBounds(context, yOf);
    setStroke(context, theme.accent, 1.5);
    strokeLine(
      context,
      points.map(([x, value]) => [x, yOf(value)]),
    );
  }

  /**
   * Shades what lies beyond each bound.
   * @type {(context: CanvasRenderingContext2D, yOf: (value: number) => number) => void}
   */
  drawBounds(context, yOf) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    context.font = `10px ${style.font}`;
    setStroke(context, theme.contact, 1.5, [5, 4]);
    for (const [name, beyond] of /** @type {const} */ ([
      ["min", height],
      ["max", 0],
    ])) {
      const bound = this.bounds[name];
      if (bound === undefined) continue;
      const y = yOf(bound);
      context.fillStyle = faded(theme.contact, 0.08);
      context.fillRect(0, y, width, beyond - y);
      strokeLine(context, [
        [0, y],
        [width, y],
      ]);
      context.fillStyle = theme.contact;
      context.fillText(`${name} ${shortNumber(bound)}`, 4, name === "min" ? y - 4 : y + 12);
    }
  }

  /**
   * Writes the value in a step or, where the series is thinned or over, the latest before it.
   * @param {number} step
   */
  showStep(step) {
    const { steps, values, format } = this.series;
    const index = floorIndex(steps, step);
    const when = steps[index] === step ? "" : ` in step ${wholeNumber(steps[index] ?? 0)}`;
    this.value.textContent = index < 0 ? "" : format(values[index]) + when;
  }
}
