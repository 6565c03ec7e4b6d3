// The list beside the scene: the log, or the pairs that made no contact.
import { buttonsIn, byId, element } from "web/base/dom.js";
import { counted, firstIndex, pairKey, shortNumber, wholeNumber } from "web/base/util.js";
import { LongList } from "web/panel/long_list.js";
import { shapeTag } from "web/panel/tags.js";
import { PASS_KINDS } from "web/run/misses.js";
import { bySize, centreOf } from "web/run/motion.js";
import { reveal } from "web/state/camera.js";
import { matchesOf } from "web/state/search.js";
import { seek, selectedSpans, selectShapes, state, update, watch } from "web/state/state.js";
/** @import { Source } from "web/state/search.js" */

/** During play the list holds still for this many milliseconds after the pointer moves in it. */
const AIMING_TIME = 1500;
let lastAimed = -Infinity;

const listedTab = () => (state.tab === "filtered" ? "filtered" : "events");
const listedSource = () => (state.tab === "filtered" ? state.run.misses : state.run.log);

/**
 * The position among the matches of the first record in or after a step.
 * @param {number} step
 */
function positionAt(step) {
  const source = listedSource();
  const matches = matchesOf(source);
  return firstIndex(0, matches.length, (i) => source.steps[matches[i]] >= step);
}

/** The position of this step's record of the selected pair, or -1. Of several, it is the one last gone to. */
function chosenPosition() {
  const { step, selection, record } = state;
  const source = listedSource();
  const matches = matchesOf(source);
  let found = -1;
  for (
    let position = positionAt(step);
    selection.length === 2 && source.steps[matches[position]] === step;
    position++
  ) {
    const index = matches[position];
    if (pairKey(source.a[index], source.b[index]) !== pairKey(selection[0], selection[1])) continue;
    if (found < 0 || (record?.tab === listedTab() && record.index === index)) found = position;
  }
  return found;
}

/** @param {number} index */
function jumpToRecord(index) {
  const record = listedSource().get(index);
  seek(record.step);
  selectShapes([record.a, record.b]);
  update({ record: { tab: listedTab(), index } });
  const [smaller] = selectedSpans().sort(bySize);
  if (record.kind === "begin") reveal([record.x, record.y]);
  else if (smaller) reveal(centreOf(state.run.motion.place(smaller, record.step)));
}

/**
 * Goes to the listed record after (1) or before (-1) the chosen one or, with none, the start of this step.
 * @param {number} direction
 */
export function jumpToNextRecord(direction) {
  const chosen = chosenPosition();
  const position = chosen >= 0 ? chosen + direction : positionAt(state.step) + Math.min(direction, 0);
  const index = matchesOf(listedSource())[position];
  if (index !== undefined) jumpToRecord(index);
}

/** @param {ReturnType<Source["get"]>} record */
function detailOf(record) {
  if (record.kind === "filtered") return counted(record.to - record.step + 1, "step");
  if (record.kind !== "begin" && record.kind !== "separate") return PASS_KINDS[record.kind].detail;
  const silent = record.notify ? "" : ", silent";
  if (record.kind === "separate") return record.reason + silent;
  return (record.pushes === "none" ? "no push" : `impulse ${shortNumber(record.impulse)}`) + silent;
}

/** @param {number} position */
function recordRow(position) {
  const index = matchesOf(listedSource())[position];
  const record = listedSource().get(index);
  const row = element(
    "button.row",
    element("span.step", String(record.step)),
    element(`span.kind.${record.kind}`, record.kind in PASS_KINDS ? "passed" : record.kind),
    element("span.names", shapeTag(record.a, record.step), shapeTag(record.b, record.step)),
    element("span.detail", detailOf(record)),
  );
  row.onclick = () => jumpToRecord(index);
  return row;
}

/** @type {(row: HTMLElement, position: number) => void} */
function refreshRow(row, position) {
  const source = listedSource();
  const step = source.steps[matchesOf(source)[position]];
  row.classList.toggle("now", step === state.step);
  row.classList.toggle("later", step > state.step);
  row.ariaCurrent = String(step === state.step && position === chosenPosition());
}

/** @param {Source} source */
function countWords(source) {
  const found = matchesOf(source).length;
  return (found < source.count ? `${wholeNumber(found)} / ` : "") + wholeNumber(source.count);
}

/** @param {LongList} list */
function fillList(list) {
  const { run, tab } = state;
  for (const button of buttonsIn("tabs")) button.ariaPressed = String(button.dataset.tab === tab);
  byId("list").hidden = byId("search").hidden = tab === "matrix";
  byId("events-count").textContent = countWords(run.log);
  byId("filtered-count").textContent = countWords(run.misses);
  const source = listedSource();
  const none = tab === "events" ? "The log is empty." : "No pair overlapped without making contact.";
  const empty = run.logged ? none : "This world kept no log.";
  list.setCount(matchesOf(source).length, source.count > 0 ? "Nothing matches." : empty);
}

/**
 * Keeps the chosen record in sight, or else this step's.
 * @param {LongList} list
 */
function followStep(list) {
  const chosen = chosenPosition();
  const aiming = state.playing && performance.now() - lastAimed < AIMING_TIME;
  const clicked = chosen >= 0 && byId("list").matches(":hover") && list.inSight.has(chosen);
  if (aiming || clicked) list.render();
  else list.reveal(chosen >= 0 ? chosen : Math.max(0, positionAt(state.step + 1) - 1));
}

export function startRecords() {
  const list = new LongList(byId("list"), { make: recordRow, refresh: refreshRow });
  const search = byId("search", HTMLInputElement);
  for (const button of buttonsIn("tabs")) button.onclick = () => update({ tab: button.dataset.tab });
  search.oninput = () => update({ query: search.value });
  byId("list").onpointermove = byId("list").onpointerdown = () => (lastAimed = performance.now());
  watch(["query"], () => search.value !== state.query && (search.value = state.query));
  watch(["tab", "query"], () => list.clear());
  // Unlike an event's row, that of an overlap changes as the run grows.
  watch(["extent"], () => state.tab === "filtered" && list.clear(), { throttled: true });
  watch(["tab", "query", "extent"], () => fillList(list), { throttled: true });
  watch(["tab", "query", "step", "record"], () => followStep(list), { throttled: true });
  watch(["selection"], () => list.render());
  new ResizeObserver(() => state.run && list.render()).observe(byId("list"));
}
