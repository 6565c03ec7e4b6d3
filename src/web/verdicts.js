// Looks up the verdicts that the run stored. Nothing here knows a rule set.
import { groupBy, holdsAt, pairKey } from "./util.js";

const MIRRORED = { a: "b", b: "a", both: "both", none: "none" };

export class Verdicts {
  constructor({ eras, answers, links }) {
    this.eras = eras;
    this.answers = answers;
    this.links = groupBy(links, (link) => pairKey(link.a, link.b));
  }

  /** The filter setup that held in a step. Each mod applied during the run starts another. */
  eraAt(step) {
    return this.eras.findLast((era) => era.from <= step);
  }

  linkAt(a, b, step) {
    const kinds = (this.links.get(pairKey(a, b)) ?? []).filter((link) => holdsAt(link, step));
    return (kinds.find((link) => link.kind === "ignore") ?? kinds[0])?.kind ?? "none";
  }

  /** The verdict of two sides as { notify, pushes, reason }, worded with their names; null if not stored. */
  ofSides(era, a, b, names, link = "none") {
    const exact = link !== "none" || (a.team && a.team === b.team);
    const [i, j] = exact ? [a.index, b.index] : [a.plain, b.plain];
    const answer = this.answers[era.verdicts[`${pairKey(i, j)},${link}`] - 1];
    if (!answer) return null;
    const [first, second] = i <= j ? names : [names[1], names[0]];
    const word = (line) => line.replace(/[\ue000\ue001]/g, (mark) => (mark === "\ue000" ? first : second));
    const pushes = i <= j ? answer.pushes : MIRRORED[answer.pushes];
    return {
      notify: answer.notify,
      pushes,
      reason: ((first === second && answer.alike) || answer.reason).map(word),
    };
  }

  ofSpans(a, b, step, names) {
    return this.ofSides(this.eraAt(step), a.side, b.side, names, this.linkAt(a.body, b.body, step));
  }
}

/** A verdict's class, for its colour and mark. */
export function verdictKind({ notify, pushes }) {
  if (pushes === "none") return notify ? "sense" : "nothing";
  return notify ? "collide" : "silent";
}

export function verdictWords({ notify, pushes }, [a, b]) {
  if (pushes === "none") return notify ? "Notifies, with no push" : "Nothing: they pass through";
  const push = { both: "Pushes both", a: `Pushes ${a}`, b: `Pushes ${b}` }[pushes];
  return `${push}, ${notify ? "and notifies" : "without notifying"}`;
}
