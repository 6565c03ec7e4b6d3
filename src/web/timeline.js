// The scrubber, marked with the records that match the search.
import { byId, clearCanvas, themeColour } from "./dom.js";
import { matchesOf } from "./search.js";
import { seek, state, watch } from "./state.js";

const MARK_WIDTH = 2;
const TRACK_HEIGHT = 4;

/** How many of the records fall in each of the columns. */
function countByColumn(source, indexes, columns) {
  const counts = new Uint32Array(columns);
  const perStep = (columns - 1) / Math.max(state.run.data.steps, 1);
  for (const index of indexes) counts[Math.round(source.steps[index] * perStep)]++;
  return counts;
}

/** A line under the steps in which a filtered pair overlaps. */
function drawDurations(context, width, y) {
  const { misses, data } = state.run;
  const perStep = width / Math.max(data.steps, 1);
  context.fillStyle = themeColour("filtered");
  for (const index of matchesOf(misses)) {
    const { step, to = step } = misses.get(index);
    context.fillRect(step * perStep, y, (to - step) * perStep, 1.5);
  }
}

/** Contacts stand above the track, taller where there are more; filtered pairs hang below it. */
function drawMarks() {
  const canvas = byId("marks");
  const context = clearCanvas(canvas);
  const { log, misses } = state.run;
  const columns = Math.max(1, Math.floor(canvas.clientWidth / MARK_WIDTH));
  const track = Math.round(canvas.clientHeight * 0.62);
  const bars = (source, indexes, colour, base, tallest) => {
    const counts = countByColumn(source, indexes, columns);
    const most = Math.max(3, ...counts);
    context.fillStyle = themeColour(colour);
    counts.forEach((count, column) => {
      const height = tallest * (0.25 + (0.75 * count) / most);
      if (count > 0) context.fillRect(column * MARK_WIDTH, base, MARK_WIDTH, height);
    });
  };
  context.fillStyle = themeColour("line");
  context.fillRect(0, track, canvas.clientWidth, TRACK_HEIGHT);
  const under = track + TRACK_HEIGHT + 1;
  drawDurations(context, canvas.clientWidth, under);
  const begins = matchesOf(log).filter((index) => log.isBegin(index));
  const separates = matchesOf(log).filter((index) => !log.isBegin(index));
  bars(log, separates, "faint", track - 1, 6 - track);
  bars(log, begins, "contact", track - 1, 2 - track);
  bars(misses, matchesOf(misses), "filtered", under, canvas.clientHeight - under);
}

export function startTimeline() {
  const scrubber = byId("scrubber");
  scrubber.oninput = () => seek(scrubber.valueAsNumber);
  watch(["query", "surface"], drawMarks);
  watch(["step"], () => {
    scrubber.max = state.run.data.steps;
    scrubber.value = state.step;
  });
}
