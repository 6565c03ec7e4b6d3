// Pieces that several parts of the panel show: a name with its colour, and a verdict with its reason.
import { element, swatch } from "web/base/dom.js";
import { shapeLabel } from "web/run/motion.js";
import { verdictKind, verdictWords } from "web/run/verdicts.js";
import { state } from "web/state/state.js";
/** @import { Span } from "web/run/motion.js" */
/** @import { Verdict } from "web/run/verdicts.js" */

/** @param {Span} span */
export function nameTag(span, name = shapeLabel(span), number = state.run.motion.numberOf(span)) {
  const tag = element(
    "span.name",
    swatch(span.colour),
    element("bdi", name),
    number && element("small", number),
  );
  tag.title = `${name} ${number}`.trim();
  return tag;
}

/** @type {(shape: number, step: number) => HTMLElement} */
export function shapeTag(shape, step) {
  const span = state.run.motion.spanAt(shape, step);
  return span ? nameTag(span) : element("span.name", `shape#${shape}`);
}

/**
 * @param {Verdict | undefined} verdict
 * @param {string[]} names
 * @param {{ words?: string, overruled?: string }} latest What last happened between them. If it went
 *   against the verdict, it heads the block.
 */
export function verdictBlock(verdict, names, { words: latest, overruled } = {}) {
  const left = "This run has too many different filters to store every verdict, and this one was left out.";
  const words = verdict && verdictWords(verdict, names);
  return element(
    "div.verdict",
    overruled && element("p.outcome.nothing", overruled),
    !verdict && element("p.hint", left),
    verdict &&
      (overruled
        ? element("p", `Their filters alone: ${words}.`)
        : element(`p.outcome.${verdictKind(verdict)}`, words)),
    latest && element("p.latest", latest),
    ...(verdict?.reason ?? []).map((line) => element("p.reason", line)),
  );
}
