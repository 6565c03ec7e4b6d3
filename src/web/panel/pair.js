// Two selected bodies: their verdict, its reason, and what last happened between them.
import { element } from "web/base/dom.js";
import { groupBy, holdsAt, pairKey, shortNumber } from "web/base/util.js";
import { nameTag, verdictBlock } from "web/panel/tags.js";
import { contactsAt } from "web/run/contacts.js";
import { PASS_KINDS } from "web/run/misses.js";
import { shapeLabel } from "web/run/motion.js";
import { verdictWords } from "web/run/verdicts.js";
import { state } from "web/state/state.js";
/** @import { Child } from "web/base/dom.js" */
/** @import { Begin, Separate } from "web/run/log.js" */
/** @import { Span } from "web/run/motion.js" */

/** @typedef {{ begin: Begin, separate?: Separate }} LoggedContact */

const MOST_SHAPE_PAIRS = 8;

/**
 * Whether pre_solve let two shapes pass in the last step of their contact so far.
 * @type {(a: Span, b: Span, contact: LoggedContact | undefined) => boolean}
 */
function wasSkipped(a, b, contact) {
  const step = contact?.separate ? Math.max(contact.begin.step, contact.separate.step - 1) : state.step;
  return Boolean(contactsAt(state.run, step).contacts.get(pairKey(a.shape, b.shape))?.[0].skipped);
}

/** @type {(a: Span, b: Span, contact: LoggedContact, verdictNow?: string) => string} */
function contactWords(a, b, { begin, separate }, verdictNow) {
  const numbers = `speed ${shortNumber(begin.speed)}, impulse ${shortNumber(begin.impulse)}`;
  const logged = verdictWords(begin, (begin.a === a.shape ? [a, b] : [b, a]).map(shapeLabel));
  return [
    `Contact began in step ${begin.step}: ${numbers}.`,
    logged !== verdictNow && `Its verdict then: ${logged}.`,
    separate && `It ended in step ${separate.step}: ${separate.reason}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * What last happened between two shapes: in `words`, or in `overruled` if it went against their verdict.
 * @type {(a: Span, b: Span, verdictNow?: string) => { words?: string, overruled?: string }}
 */
function latestOf(a, b, verdictNow) {
  const { step, run } = state;
  const contact = run.log.latestContact(a.shape, b.shape, step);
  const miss = run.misses.latest(a.shape, b.shape, step);
  if (miss && miss.step >= ((contact?.separate ?? contact?.begin)?.step ?? 0)) {
    if (miss.kind === "filtered")
      return { words: `They overlap, filtered, in steps ${miss.step}-${miss.to}.` };
    const where = miss.where ? ` at ${miss.where}` : "";
    return { overruled: `Let pass in step ${miss.step} by ${PASS_KINDS[miss.kind].cause}${where}` };
  }
  const overruled = wasSkipped(a, b, contact) ? "Let pass by a pre_solve handler" : undefined;
  if (contact) return { overruled, words: contactWords(a, b, contact, verdictNow) };
  if (run.logged) return { words: "No contact so far." };
  const touching = contactsAt(run, step).contacts.has(pairKey(a.shape, b.shape));
  return {
    overruled,
    words: `They are ${touching ? "" : "not "}in contact now. Without a log, the past is unknown.`,
  };
}

/**
 * The selected shape, then one for each other filter that its body has now.
 * @param {Span} span
 */
function unlikeShapes(span) {
  const alive = state.run.motion.spansOf(span.body, state.step).filter((other) => holdsAt(other, state.step));
  return [...groupBy([span, ...alive], (other) => other.side).values()].map(([first]) => first);
}

/** @type {(first: Span, second: Span) => Child[]} */
export function pairBlocks(first, second) {
  const pairs = unlikeShapes(first).flatMap((a) => unlikeShapes(second).map((b) => [a, b]));
  const step = Math.min(state.step, first.to, second.to);
  const blocks = pairs.slice(0, MOST_SHAPE_PAIRS).flatMap(([a, b], i) => {
    const names = [a, b].map(shapeLabel);
    const verdict = state.run.verdicts.ofSpans(a, b, step, names);
    const latest = latestOf(a, b, verdict && verdictWords(verdict, names));
    return [i > 0 && element("h3", nameTag(a), nameTag(b)), verdictBlock(verdict, names, latest)];
  });
  const more =
    pairs.length > MOST_SHAPE_PAIRS && element("p.hint", "Click their other shapes for more pairs.");
  return [...blocks, more];
}
