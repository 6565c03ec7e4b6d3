// The top of the panel: the selected bodies or, while there are none, a summary of the run.
import { byId, element, fill } from "web/base/dom.js";
import { inspectorBlocks } from "web/panel/inspector.js";
import { pairBlocks } from "web/panel/pair.js";
import { summaryOfRun } from "web/panel/summary.js";
import { nameTag } from "web/panel/tags.js";
import { selectedSpans, selectShapes, state, watch } from "web/state/state.js";
/** @import { Child } from "web/base/dom.js" */
/** @import { Span } from "web/run/motion.js" */

/** @param {Span} span */
function bodyLine(span) {
  const { type, sensor, layer } = span.side;
  const facts = [
    `id ${span.body}`,
    sensor ? `${type} sensor` : type,
    layer && `layer ${layer}`,
    state.step < span.from && `appears in step ${span.from}`,
    state.step > span.to && `gone or disabled after step ${span.to}`,
  ];
  return element(
    "p.body",
    nameTag(span, undefined, ""),
    element("span.facts", facts.filter(Boolean).join(" · ")),
  );
}

/**
 * A pair's verdict comes before its bodies' motion, so that it is in sight.
 * @type {(spans: Span[]) => Child[]}
 */
function selectionBlocks(spans) {
  const [first, second] = spans;
  if (!second)
    return [
      bodyLine(first),
      ...inspectorBlocks(first),
      element("p.hint", "Click a second body for their verdict."),
    ];
  const inspectors = (first.side.type === "static" ? [second, first] : spans).flatMap((span) => {
    const blocks = inspectorBlocks(span);
    return blocks.length > 0 ? [element("h3", nameTag(span)), ...blocks] : [];
  });
  return [...spans.map(bodyLine), ...pairBlocks(first, second), ...inspectors];
}

export function startSelection() {
  const content = element("div");
  const clear = element("button.clear", "×");
  clear.title = clear.ariaLabel = "Clear the selection";
  clear.onclick = () => selectShapes([]);
  byId("pair").append(clear, content);
  const render = () => {
    clear.hidden = state.selection.length === 0;
    if (!clear.hidden) return fill(content, ...selectionBlocks(selectedSpans()));
    const summary = summaryOfRun();
    if (!summary.isConnected) fill(content, summary);
  };
  watch(["step", "selection", "extent"], render, { throttled: true });
  watch(["selection"], () => (byId("pair").scrollTop = 0));
}
