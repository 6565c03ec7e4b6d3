// The list beside the scene: the log, or the pairs that made no contact.
import { reveal } from "./camera.js";
import { byId, element, swatch } from "./dom.js";
import { LongList } from "./long_list.js";
import { MISS_KINDS } from "./misses.js";
import { shapeLabel } from "./motion.js";
import { matchesOf } from "./search.js";
import { seek, selectedSpans, selectShapes, state, update, watch } from "./state.js";
import { counted, firstIndex, pairKey, shortNumber, wholeNumber } from "./util.js";

const DETAILS = {
  begin: (record) => (record.pushes === "none" ? "no push" : `impulse ${shortNumber(record.impulse)}`),
  separate: (record) => record.reason,
  filtered: (record) => counted(record.to - record.step + 1, "step"),
};

const listedSource = () => (state.tab === "filtered" ? state.run.misses : state.run.log);

/** The position among the matches of the first record in or after a step. */
function positionAt(source, step) {
  const matches = matchesOf(source);
  return firstIndex(0, matches.length, (i) => source.steps[matches[i]] >= step);
}

function jumpToRecord(record) {
  seek(record.step);
  selectShapes([record.a, record.b]);
  const [smaller] = selectedSpans().sort((p, q) => p.figure.reach - q.figure.reach);
  if (record.kind === "begin") reveal(record);
  else if (smaller) reveal(state.run.motion.poseOf(smaller, record.step));
}

/** Goes to the nearest listed record after this step (1) or before it (-1). */
export function jumpToNextRecord(direction) {
  const source = listedSource();
  const position = direction > 0 ? positionAt(source, state.step + 1) : positionAt(source, state.step) - 1;
  const index = matchesOf(source)[position];
  if (index !== undefined) jumpToRecord(source.get(index));
}

export function nameTag(span, name = shapeLabel(span), number = state.run.motion.numberOf(span)) {
  return element("span.name", swatch(span.colour), element("bdi", name), number && element("small", number));
}

function recordRow(record) {
  const name = (shape) => {
    const span = state.run.motion.spanAt(shape, record.step);
    return span ? nameTag(span) : element("span.name", `shape#${shape}`);
  };
  const { word = record.kind, detail = DETAILS[record.kind](record) } = MISS_KINDS[record.kind] ?? {};
  const row = element(
    `button.row.${record.step > state.step ? "later" : record.step === state.step ? "now" : "past"}`,
    element("span.step", String(record.step)),
    element(`span.kind.${record.kind}`, word),
    element("span.names", name(record.a), name(record.b)),
    element("span.detail", detail, record.notify === false && ", silent"),
  );
  const chosen = record.step === state.step && pairKey(record.a, record.b) === pairKey(...state.selection);
  row.ariaCurrent = String(chosen);
  row.onclick = () => jumpToRecord(record);
  return row;
}

function countWords(source) {
  const found = matchesOf(source).length;
  return (found < source.count ? `${wholeNumber(found)} / ` : "") + wholeNumber(source.count);
}

function fillList(list) {
  const { run, tab } = state;
  for (const button of byId("tabs").children) button.ariaPressed = String(button.dataset.tab === tab);
  byId("list").hidden = byId("search").hidden = tab === "matrix";
  byId("events-count").textContent = countWords(run.log);
  byId("filtered-count").textContent = countWords(run.misses);
  const source = listedSource();
  const matches = matchesOf(source);
  const none = tab === "events" ? "The log is empty." : "No pair overlapped without making contact.";
  list.show(
    matches.length,
    (i) => recordRow(source.get(matches[i])),
    source.count > 0 ? "Nothing matches." : none,
  );
}

/** Keeps this step's records in sight, without moving a list that shows the chosen one. */
function followStep(list) {
  list.render();
  if (!byId("list").querySelector("[aria-current=true]"))
    list.reveal(Math.max(0, positionAt(listedSource(), state.step + 1) - 1));
}

export function startRecords() {
  const list = new LongList(byId("list"));
  for (const button of byId("tabs").children) button.onclick = () => update({ tab: button.dataset.tab });
  byId("search").oninput = (event) => update({ query: event.target.value });
  watch(["tab", "query"], () => fillList(list));
  watch(["tab", "query", "step"], () => followStep(list));
  watch(["selection"], () => list.render());
  new ResizeObserver(() => state.run && list.render()).observe(byId("list"));
}
