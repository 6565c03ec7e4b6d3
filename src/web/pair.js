// The selected bodies: what they are in this step, and for two, their verdict and its reason.
import { byId, element } from "./dom.js";
import { MISS_KINDS } from "./misses.js";
import { shapeLabel } from "./motion.js";
import { nameTag } from "./records.js";
import { selectedSpans, selectShapes, state, watch } from "./state.js";
import { summaryOfRun } from "./summary.js";
import { groupBy, holdsAt, shortNumber } from "./util.js";
import { verdictKind, verdictWords } from "./verdicts.js";

const MOST_SHAPE_PAIRS = 8;

function shapeFacts(span) {
  const { step, run } = state;
  if (step < span.from) return `appears in step ${span.from}`;
  if (step > span.to) return `gone after step ${span.to}`;
  const { x, y } = run.motion.poseOf(span, step);
  const digits = Math.max(0, Math.floor(-Math.log10(run.data.poses.unit)));
  const { type, sensor, layer } = span.side;
  const facts = [sensor ? `${type} sensor` : type, layer && `layer ${layer}`];
  return [...facts, `at ${Number(x.toFixed(digits))}, ${Number(y.toFixed(digits))}`]
    .filter(Boolean)
    .join(" · ");
}

export function verdictBlock(verdict, names) {
  if (!verdict)
    return element(
      "p.hint",
      "This run has too many different filters to store every verdict, and this one was left out.",
    );
  return element(
    "div.verdict",
    element(`p.outcome.${verdictKind(verdict)}`, verdictWords(verdict, names)),
    ...verdict.reason.map((line) => element("p.reason", line)),
  );
}

/** What last happened between two shapes, from the log and the misses. */
function latestWords(a, b, verdictNow) {
  const { step, run } = state;
  const event = run.log.latest(a.shape, b.shape, step);
  const miss = run.misses.latest(a.shape, b.shape, step);
  if (miss && !(event?.step > miss.step)) {
    if (miss.kind === "filtered") return `They overlap, filtered, in steps ${miss.step}-${miss.to}.`;
    const where = miss.where ? ` at ${miss.where}` : "";
    return `Let pass in step ${miss.step} by ${MISS_KINDS[miss.kind].cause}${where}.`;
  }
  if (!event) return "No contact so far.";
  const begin = run.log.latest(a.shape, b.shape, step, true);
  const words = [
    `Contact began in step ${begin.step}: speed ${shortNumber(begin.speed)}, impulse ${shortNumber(begin.impulse)}.`,
  ];
  const logged = verdictWords(
    begin,
    [begin.a, begin.b].map((shape) => shapeLabel(shape === a.shape ? a : b)),
  );
  if (logged !== verdictNow) words.push(`Its verdict then: ${logged}.`);
  if (event.kind === "separate") words.push(`It ended in step ${event.step}: ${event.reason}.`);
  return words.join(" ");
}

/** The clicked shape, then one for each other filter that its body has now. */
function unlikeShapes(span) {
  const alive = state.run.motion.byBody.get(span.body).filter((other) => holdsAt(other, state.step));
  return [...groupBy([span, ...alive], (other) => other.side).values()].map(([first]) => first);
}

function pairBlocks(first, second) {
  const pairs = unlikeShapes(first).flatMap((a) => unlikeShapes(second).map((b) => [a, b]));
  const step = Math.min(state.step, first.to, second.to);
  const blocks = pairs.slice(0, MOST_SHAPE_PAIRS).flatMap(([a, b]) => {
    const names = [a, b].map(shapeLabel);
    const verdict = state.run.verdicts.ofSpans(a, b, step, names);
    return [
      pairs.length > 1 && element("h3", nameTag(a), nameTag(b)),
      verdictBlock(verdict, names),
      element("p.latest", latestWords(a, b, verdict && verdictWords(verdict, names))),
    ];
  });
  const more = pairs.length > MOST_SHAPE_PAIRS && "Click their other shapes for more pairs.";
  return [...blocks, more && element("p.hint", more)];
}

function selectionBlocks(spans) {
  return [
    ...spans.map((span) => element("p.body", nameTag(span), element("span.facts", shapeFacts(span)))),
    ...(spans.length === 2
      ? pairBlocks(...spans)
      : [element("p.hint", "Click a second body for their verdict.")]),
  ];
}

export function startPair() {
  const content = element("div");
  const clear = element("button.clear", "×");
  clear.title = clear.ariaLabel = "Clear the selection";
  clear.onclick = () => selectShapes([]);
  byId("pair").append(clear, content);
  let summary;
  watch([], () => (summary = summaryOfRun()));
  watch(["step", "selection"], () => {
    clear.hidden = state.selection.length === 0;
    if (!clear.hidden) content.replaceChildren(...selectionBlocks(selectedSpans()).filter(Boolean));
    else if (!summary.isConnected) content.replaceChildren(summary);
  });
}
