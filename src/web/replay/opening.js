// Where a replay opens: at its failure, or where a mod first makes a difference.
import { pairKey } from "web/base/util.js";
import { bodyLabel } from "web/run/motion.js";
import { partingOf, twinOf } from "web/run/parting.js";
/** @import { Diff, Index } from "web/run/data.js" */
/** @import { Motion } from "web/run/motion.js" */
/** @import { Parting } from "web/run/parting.js" */
/** @import { Run } from "web/run/run.js" */

/** @typedef {{ step: number, shapes: number[], note?: string }} Opening `note` says why it opens there. */

/**
 * A shape of each body: of two, those that last had to do with each other, or else their first solid ones.
 * @type {(run: Run, bodies: number[], step: number) => number[]}
 */
function shapesOf({ motion, log, misses }, bodies, step) {
  const spans = bodies.map((body) => motion.spansOf(body, step)).filter((own) => own.length > 0);
  const pairs = new Map(
    spans[0]?.flatMap((a) => (spans[1] ?? []).map((b) => [pairKey(a.shape, b.shape), [a.shape, b.shape]])),
  );
  for (const source of pairs.size > 1 ? [log, misses] : []) {
    for (let i = source.count - 1; i >= 0; i--) {
      const pair = source.steps[i] <= step && pairs.get(pairKey(source.a[i], source.b[i]));
      if (pair) return pair;
    }
  }
  return spans.map((own) => (own.find((span) => !span.side.sensor) ?? own[0]).shape);
}

/** @type {(parting: Parting, run: Run, ghost: Motion) => Opening} */
function atParting({ step, span, kind }, run, ghost) {
  const name = bodyLabel(span);
  const words = {
    moves: `${name} moves differently`,
    "only here": `${name} is there only with the mod`,
    "only in the ghost": `${name} is there only without the mod`,
  };
  const bodies = kind === "only in the ghost" ? [] : [span.body];
  const twin = kind === "only in the ghost" ? twinOf(span.body, ghost, run.motion)?.[0] : undefined;
  if (twin && twin.from <= step) bodies.push(twin.body);
  return {
    step,
    shapes: shapesOf(run, bodies, step),
    note: `The runs part at step ${step}: ${words[kind]}.`,
  };
}

/**
 * The ids in this run of the bodies of the first event that differs.
 * @type {(event: NonNullable<Diff["event"]>, run: Run, ghost: Motion | undefined) => number[]}
 */
function bodiesOf({ bodies, modded }, run, ghost) {
  return modded
    ? bodies
    : bodies.flatMap((body) => (ghost && twinOf(body, ghost, run.motion)?.[0].body) ?? []);
}

/**
 * The first event that differs, unless the bodies differed before it.
 * @type {(diff: Diff, run: Run, ghost: Motion | undefined) => Opening}
 */
function atDifference({ step = Infinity, event }, run, ghost) {
  const parting = ghost && partingOf(run.motion, ghost);
  if (ghost && parting && parting.step < step) return atParting(parting, run, ghost);
  if (event && step <= run.steps) return { step, shapes: shapesOf(run, bodiesOf(event, run, ghost), step) };
  return {
    step: ghost && ghost.steps !== run.steps ? Math.min(run.steps, ghost.steps) : run.steps,
    shapes: [],
  };
}

/** @type {(index: Index, run: Run, ghost: Motion | undefined) => Opening} */
export function openingOf({ diff, step, bodies, shapes }, run, ghost) {
  if (diff) return atDifference(diff, run, ghost);
  return { step, shapes: shapes.length > 0 ? shapes : shapesOf(run, bodies, step) };
}
