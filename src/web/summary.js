// What stands in the selection's place while there is none: the pairs that met most often.
import { byId, element } from "./dom.js";
import { nameTag } from "./records.js";
import { state, update } from "./state.js";
import { counted } from "./util.js";

const MOST_PAIRS = 6;

/** Each is { spans, count }, for one pair of names. */
function busiestPairs({ log, motion }) {
  const pairs = new Map();
  for (let i = 0; i < log.count; i++) {
    const spans = log.isBegin(i) && [log.a[i], log.b[i]].map((shape) => motion.byShape.get(shape)?.[0]);
    if (!spans || !spans.every((span) => span?.bodyName)) continue;
    const [a, b] = spans.map((span) => span.bodyName);
    const key = a < b ? `${a}\n${b}` : `${b}\n${a}`;
    if (!pairs.has(key)) pairs.set(key, { spans, count: 0 });
    pairs.get(key).count++;
  }
  return [...pairs.values()].sort((p, q) => q.count - p.count).slice(0, MOST_PAIRS);
}

function summaryRow({ spans, count }) {
  const names = element("span.names", ...spans.map((span) => nameTag(span, span.bodyName, "")));
  const row = element("button.row", names, element("span.detail", counted(count, "contact")));
  row.title = "Search for this pair";
  row.onclick = () => {
    byId("search").value = spans.map((span) => span.bodyName).join(" ");
    update({ tab: "events", query: byId("search").value });
  };
  return row;
}

export function summaryOfRun() {
  const rows = busiestPairs(state.run).map(summaryRow);
  return element(
    "div.summary",
    element("p.hint", "Click two bodies, or an event, for their verdict."),
    rows.length > 0 && element("h2", "Most contacts"),
    ...rows,
  );
}
