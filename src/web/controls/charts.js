// The charts above the timeline: which series they show, the buttons that choose them, and clicks on them.
// Their height does not depend on the selection, so that the scene does not move between the clicks on two
// bodies.
import { byId, element, fill } from "web/base/dom.js";
import { Chart } from "web/controls/chart.js";
import { partOfRun } from "web/controls/timeline.js";
import { bodyLabel } from "web/run/motion.js";
import { COLUMNS } from "web/run/series.js";
import { mainSelectedSpan } from "web/state/camera.js";
import { seek, state, update, watch } from "web/state/state.js";
/** @import { Series } from "web/run/series.js" */

/**
 * @typedef {object} Choice A series that can be charted.
 * @property {string} key Its place in `state.charted`.
 * @property {string} label
 * @property {() => Series | undefined} series
 * @property {boolean} failed The failure is about it.
 * @property {boolean} shown Unless the reader has chosen otherwise.
 */

/** As many as fit without scrolling. */
const SHOWN_AT_FIRST = 2;
/** The series of further watched bodies are reached by selecting those. */
const MOST_OF_OTHER_BODIES = 28;

/** @type {Chart[]} */
let charts = [];

/** The selected body or, where nothing is selected or watched, the first dynamic one of a unique name. */
function chartedSpan() {
  const { motion, series } = state.run;
  const selected = mainSelectedSpan();
  if (selected || series.watched.size > 0) return selected;
  const named = [...motion.byName].flatMap(([name, bodies]) =>
    name && bodies.length === 1 ? bodies[0][0] : [],
  );
  return named.find((span) => span.side.type === "dynamic");
}

/**
 * Height and its rate tell most of a jump, but of a body that keeps its height they tell nothing.
 * @param {number} body
 */
function usualColumns(body) {
  const heights = state.run.series.ofBody(body, "y")?.values ?? [];
  return heights.some((y) => y !== heights[0]) || state.live ? ["y", "vy"] : ["x", "vx"];
}

/** @type {(body: number) => Choice[]} */
function bodyChoices(body) {
  const { run, bounds } = state;
  const usual = usualColumns(body);
  return Object.keys(COLUMNS).map((column) => {
    const series = () => run.series.ofBody(body, column);
    const named = bounds?.series !== undefined && run.series.watched.get(bounds.series)?.body === body;
    const failed = named
      ? series()?.name === bounds.series
      : bounds?.body === body && bounds.column === column;
    return { key: `.${column}`, label: column, series, failed, shown: usual.includes(column) };
  });
}

/** @type {(body: number | undefined) => Choice[]} */
function watchChoices(body) {
  const all = [...state.run.series.watched.values()];
  const ofBodies = all.filter((series) => series.body !== undefined && series.body !== body);
  const ofFunctions = all.filter((series) => series.body === undefined);
  const listed = ofBodies.filter(({ name }, i) => i < MOST_OF_OTHER_BODIES || name === state.bounds?.series);
  return [...ofFunctions, ...listed].map((series, i) => ({
    key: `series ${series.name}`,
    label: series.name,
    series: () => series,
    failed: series.name === state.bounds?.series,
    shown: series.body === undefined || (body === undefined && i < SHOWN_AT_FIRST),
  }));
}

/** @type {(choice: Choice, pressed: boolean) => HTMLElement} */
function choiceButton({ key, label }, pressed) {
  const button = element("button", label);
  button.ariaPressed = String(pressed);
  button.onclick = () => update({ charted: { ...state.charted, [key]: !pressed } });
  return button;
}

/** The failure's series is shown alone at first, and always on top. */
function renderCharts() {
  byId("charts").hidden = !state.show.charts || !state.run.logged || state.run.steps === 0;
  const functions = [...state.run.series.watched.values()].filter(({ body }) => body === undefined);
  byId("chart-rows").style.setProperty("--watches", String(functions.length));
  const span = chartedSpan();
  const choices = [...(span ? bodyChoices(span.body) : []), ...watchChoices(span?.body)];
  const failure = choices.some(({ failed }) => failed);
  const shown = choices.filter(
    (choice) => state.charted[choice.key] ?? (failure ? choice.failed : choice.shown),
  );
  const focused = [...byId("chart-choices").children].findIndex((node) => node === document.activeElement);
  const name = span && element("bdi", bodyLabel(span) + state.run.motion.numberOf(span));
  fill(byId("chart-choices"), name, ...choices.map((choice) => choiceButton(choice, shown.includes(choice))));
  /** @type {HTMLElement | undefined} */ (byId("chart-choices").children[focused])?.focus();
  charts = shown
    .sort((p, q) => Number(q.failed) - Number(p.failed))
    .flatMap(({ series, failed }) => {
      const found = series();
      return found ? new Chart(found, (failed && state.bounds) || {}) : [];
    });
  const hint = choices.length > 0 ? "Choose what to chart." : "Select a body to chart its motion.";
  fill(byId("chart-rows"), ...charts.map(({ node }) => node), charts.length === 0 && element("p.hint", hint));
}

function showStep() {
  byId("chart-rows").style.setProperty("--step", `${100 * partOfRun(state.step)}%`);
  for (const chart of charts) chart.showStep(state.step);
}

/** @param {MouseEvent} event */
function seekToPointer(event) {
  const box = charts[0]?.canvas.getBoundingClientRect();
  if (box) seek(Math.round(((event.clientX - box.left) / box.width) * state.run.steps));
}

export function startCharts() {
  const rows = byId("chart-rows");
  let watchCount = 0;
  rows.onclick = seekToPointer;
  rows.onpointermove = (event) =>
    void (event.pointerType === "mouse" && event.buttons === 1 && seekToPointer(event));
  watch(["selection", "charted", "bounds", "show"], renderCharts);
  watch(["extent"], () => {
    // Rebuilding the buttons at each new step would swallow clicks on them.
    const { series, steps } = state.run;
    if (series.watched.size !== watchCount || (byId("charts").hidden && steps > 0)) renderCharts();
    watchCount = series.watched.size;
  });
  watch(
    ["selection", "charted", "bounds", "show", "extent", "surface"],
    () => charts.forEach((chart) => chart.draw()),
    { throttled: true },
  );
  watch(["selection", "charted", "bounds", "show", "extent", "step"], showStep);
}
