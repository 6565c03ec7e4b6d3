// Looks up the verdicts that the run stored. Nothing here knows a rule set.
import { holdsAt, pairKey } from "web/base/util.js";
/** @import { Era, FiltersData, Outcome, Pushes } from "web/run/data.js" */
/** @import { Span } from "web/run/motion.js" */

/** @typedef {Outcome & { reason: string[] }} Verdict */

/** @type {Record<Pushes, Pushes>} */
export const MIRRORED = { a: "b", b: "a", both: "both", none: "none" };

export class Verdicts {
  /** @type {Era[]} */
  eras = [];
  /** @type {Map<string, FiltersData["answers"][0]>} By an era's first step, and the key in its `verdicts`. */
  answers = new Map();
  /** @type {Map<number, FiltersData["links"]>} By pairKey. */
  links = new Map();

  /**
   * @param {FiltersData} data It adds to what is known, and wins over it.
   * @param {boolean} [partial] Its eras are those that are known already.
   */
  extend({ eras, answers, links }, partial) {
    if (!partial) this.eras = eras;
    for (const { from, verdicts } of eras)
      for (const key in verdicts) this.answers.set(`${from} ${key}`, answers[verdicts[key] - 1]);
    for (const link of links) {
      const key = pairKey(link.a, link.b);
      const others = this.links
        .get(key)
        ?.filter(({ from, kind }) => from !== link.from || kind !== link.kind);
      this.links.set(key, [...(others ?? []), link]);
    }
  }

  /**
   * The filter setup that held in a step. Each mod applied during the run starts another.
   * @param {number} step
   */
  eraAt(step) {
    return this.eras.findLast((era) => era.from <= step) ?? this.eras[0];
  }

  /**
   * What kept two bodies apart in a step.
   * @type {(a: number, b: number, step: number) => string}
   */
  linkAt(a, b, step) {
    const kinds = (this.links.get(pairKey(a, b)) ?? []).filter((link) => holdsAt(link, step));
    return (kinds.find((link) => link.kind === "ignore") ?? kinds[0])?.kind ?? "none";
  }

  /**
   * The verdict of two sides, worded with their names, if it was stored.
   * @param {Era} era
   * @param {Span["side"][]} sides
   * @param {string[]} names
   * @returns {Verdict | undefined}
   */
  ofSides(era, [a, b], names, link = "none") {
    const exact = link !== "none" || (a.team && a.team === b.team);
    const [i, j] = exact ? [a.index, b.index] : [a.plain, b.plain];
    const answer = this.answers.get(`${era.from} ${Math.min(i, j)},${Math.max(i, j)},${link}`);
    if (!answer) return undefined;
    const [first, second] = i <= j ? names : [names[1], names[0]];
    const lines = (first === second && answer.alike) || answer.reason;
    return {
      notify: answer.notify,
      pushes: i <= j ? answer.pushes : MIRRORED[answer.pushes],
      reason: lines.map((line) =>
        line.replace(/[\ue000\ue001]/g, (mark) => (mark === "\ue000" ? first : second)),
      ),
    };
  }

  /** @type {(a: Span, b: Span, step: number, names: string[]) => Verdict | undefined} */
  ofSpans(a, b, step, names) {
    return this.ofSides(this.eraAt(step), [a.side, b.side], names, this.linkAt(a.body, b.body, step));
  }
}

/**
 * A verdict's class, for its colour and mark.
 * @param {Outcome} outcome
 */
export function verdictKind({ notify, pushes }) {
  if (pushes === "none") return notify ? "sense" : "nothing";
  return notify ? "collide" : "silent";
}

/** @type {(outcome: Outcome, names: string[]) => string} */
export function verdictWords({ notify, pushes }, [a, b]) {
  if (pushes === "none") return notify ? "Notifies, with no push" : "Nothing: they pass through";
  const push = { both: "Pushes both", a: `Pushes ${a}`, b: `Pushes ${b}` }[pushes];
  return `${push}, ${notify ? "and notifies" : "without notifying"}`;
}
