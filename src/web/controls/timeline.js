// The scrubber, marked with the records that match the search.
import { byId, clearCanvas } from "web/base/dom.js";
import { theme } from "web/base/theme.js";
import { matchesOf } from "web/state/search.js";
import { seek, state, watch } from "web/state/state.js";
/** @import { Source } from "web/state/search.js" */

const MARK_WIDTH = 2;
const TRACK_HEIGHT = 4;

/**
 * Where a step lies along the timeline, from 0 to 1.
 * @param {number} step
 */
export const partOfRun = (step) => step / Math.max(state.run.steps, 1);

/**
 * A line under the steps in which a filtered pair overlaps.
 * @type {(context: CanvasRenderingContext2D, width: number, y: number) => void}
 */
function drawDurations(context, width, y) {
  const { misses } = state.run;
  context.fillStyle = theme.filtered;
  for (const index of matchesOf(misses)) {
    const miss = misses.get(index);
    if (miss.kind === "filtered")
      context.fillRect(partOfRun(miss.step) * width, y, partOfRun(miss.to - miss.step) * width, 1.5);
  }
}

/** Contacts stand above the track, taller where there are more; filtered pairs hang below it. */
function drawMarks() {
  const canvas = byId("marks", HTMLCanvasElement);
  const context = clearCanvas(canvas);
  const { log, misses } = state.run;
  const columns = Math.max(1, Math.floor(canvas.clientWidth / MARK_WIDTH));
  const track = Math.round(canvas.clientHeight * 0.62);
  /**
   * @param {Source} source
   * @param {(index: number) => boolean} wanted
   * @param {string} colour
   * @param {number} base
   * @param {number} tallest Below 0 for bars that rise from the base.
   */
  const bars = (source, wanted, colour, base, tallest) => {
    const counts = new Uint32Array(columns);
    for (const index of matchesOf(source))
      if (wanted(index)) counts[Math.round(partOfRun(source.steps[index]) * (columns - 1))]++;
    const most = Math.max(3, ...counts);
    context.fillStyle = colour;
    counts.forEach((count, column) => {
      const height = tallest * (0.25 + (0.75 * count) / most);
      if (count > 0) context.fillRect(column * MARK_WIDTH, base, MARK_WIDTH, height);
    });
  };
  context.fillStyle = theme.line;
  context.fillRect(0, track, canvas.clientWidth, TRACK_HEIGHT);
  const under = track + TRACK_HEIGHT + 1;
  drawDurations(context, canvas.clientWidth, under);
  bars(log, (index) => !log.isBegin(index), theme.faint, track - 1, 6 - track);
  bars(log, (index) => log.isBegin(index), theme.contact, track - 1, 2 - track);
  bars(misses, () => true, theme.filtered, under, canvas.clientHeight - under);
}

export function startTimeline() {
  const scrubber = byId("scrubber", HTMLInputElement);
  scrubber.oninput = () => seek(scrubber.valueAsNumber);
  watch(["query", "extent", "surface"], drawMarks, { throttled: true });
  watch(["step", "extent"], () => {
    scrubber.max = String(state.run.steps);
    scrubber.valueAsNumber = state.step;
    scrubber.disabled = !state.run.logged;
  });
}
