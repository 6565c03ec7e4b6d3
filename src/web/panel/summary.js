// What stands in the selection's place while there is none: the pairs of names that met most often.
import { element } from "web/base/dom.js";
import { counted } from "web/base/util.js";
import { nameTag } from "web/panel/tags.js";
import { quoted } from "web/state/search.js";
import { state, update } from "web/state/state.js";
/** @import { Span } from "web/run/motion.js" */
/** @import { Run } from "web/run/run.js" */

/** @typedef {{ spans: Span[], count: number }} Pair */
/**
 * The count of the first `read` records of a log.
 * @typedef {{ read: number, pairs: Map<string, Pair>, node?: HTMLElement }} Tally
 */

const MOST_PAIRS = 6;

/** @type {WeakMap<Run, Tally>} */
const tallies = new WeakMap();

/** @type {(run: Run, tally: Tally) => void} */
function countNewRecords({ log, motion }, tally) {
  for (; tally.read < log.count; tally.read++) {
    if (!log.isBegin(tally.read)) continue;
    const [a, b] = [motion.byShape.get(log.a[tally.read])?.[0], motion.byShape.get(log.b[tally.read])?.[0]];
    if (!a?.bodyName || !b?.bodyName) continue;
    const key = a.bodyName < b.bodyName ? `${a.bodyName}\n${b.bodyName}` : `${b.bodyName}\n${a.bodyName}`;
    const pair = tally.pairs.get(key);
    if (pair) pair.count++;
    else tally.pairs.set(key, { spans: [a, b], count: 1 });
  }
}

/** @param {Pair} pair */
function summaryRow({ spans, count }) {
  const names = element("span.names", ...spans.map((span) => nameTag(span, span.bodyName, "")));
  const row = element("button.row", names, element("span.detail", counted(count, "contact")));
  row.title = "Search for this pair";
  row.onclick = () =>
    update({ tab: "events", query: spans.map((span) => quoted(span.bodyName ?? "")).join(" ") });
  return row;
}

/** The same element, until the log has grown. */
export function summaryOfRun() {
  const { run } = state;
  /** @type {Tally} */
  const tally = tallies.get(run) ?? { read: 0, pairs: new Map() };
  tallies.set(run, tally);
  if (tally.node && tally.read === run.log.count) return tally.node;
  countNewRecords(run, tally);
  const busiest = [...tally.pairs.values()].sort((p, q) => q.count - p.count).slice(0, MOST_PAIRS);
  return (tally.node = element(
    "div.summary",
    element("p.hint", "Click a body for its motion; two bodies, or an event, for their verdict."),
    busiest.length > 0 && element("h2", "Most contacts"),
    ...busiest.map(summaryRow),
  ));
}
