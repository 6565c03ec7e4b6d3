// Compares a run with its ghost. Where a mod changes which bodies are made, their ids differ between the two,
// so a body's twin is the one of the same name and the same place among those of that name.
import { lifeOf } from "web/run/motion.js";
/** @import { Motion, Span } from "web/run/motion.js" */

/**
 * The first step in which two runs differ, and how: one body moves otherwise, or exists in only one of them.
 * @typedef {{ step: number, span: Span, kind: "moves" | "only here" | "only in the ghost" }} Parting
 */

/**
 * The spans of the twin in one run of a body in the other.
 * @param {number} body
 * @param {Motion} from
 * @param {Motion} to
 * @returns {Span[] | undefined}
 */
export function twinOf(body, from, to) {
  const name = from.byBody.get(body)?.[0].bodyName;
  return to.byName.get(name)?.[from.byName.get(name)?.findIndex(([span]) => span.body === body) ?? -1];
}

/**
 * The first step before `end` in which two bodies differ by more than the rounding, or Infinity.
 * @param {Motion[]} motions
 * @param {Span[]} spans One of each body.
 * @param {number} end
 */
function firstDifference(motions, spans, end) {
  const tracks = motions.map((motion) => motion.tracks);
  const [length, angle, speed, spin] = /** @type {const} */ (["length", "angle", "speed", "spin"]).map(
    (name) => 3 * Math.max(...tracks.map(({ units }) => units[name])),
  );
  const steps = tracks.flatMap((own, i) => own.stepsOf(spans[i].body)).filter((step) => step < end);
  const differs = (/** @type {number} */ step) => {
    if (tracks.some((own) => own.keptStep(step) !== step)) return false;
    const [p, q] = tracks.map((own, i) => own.stateAt(spans[i].body, step));
    const [here, there] = [p ?? spans[0].pose, q ?? spans[1].pose];
    if (Math.hypot(here.x - there.x, here.y - there.y) > length || Math.abs(here.angle - there.angle) > angle)
      return true;
    return p && q && (Math.hypot(p.vx - q.vx, p.vy - q.vy) > speed || Math.abs(p.spin - q.spin) > spin);
  };
  return steps.sort((p, q) => p - q).find(differs) ?? Infinity;
}

/**
 * Where two runs first differ in the steps that both took.
 * @type {(motion: Motion, ghost: Motion) => Parting | undefined}
 */
export function partingOf(motion, ghost) {
  /** @type {Parting | undefined} */
  let best;
  let end = Math.min(motion.steps, ghost.steps) + 1;
  /** @type {(step: number, span: Span, kind: Parting["kind"]) => void} */
  const offer = (step, span, kind) => {
    if (step < end) [best, end] = [{ step, span, kind }, step];
  };
  const twins = [...new Set([...motion.byName.keys(), ...ghost.byName.keys()])].flatMap((name) => {
    const [here, there] = [motion.byName.get(name) ?? [], ghost.byName.get(name) ?? []];
    return Array.from({ length: Math.max(here.length, there.length) }, (_, i) => [here[i], there[i]]);
  });
  for (const [here, there] of twins) {
    const [p, q] = [lifeOf(here), lifeOf(there)];
    if (p.first < q.first) offer(p.first, here[0], "only here");
    else if (q.first < p.first) offer(q.first, there[0], "only in the ghost");
    else if (p.end > q.end) offer(q.end, here[0], "only here");
    else if (q.end > p.end) offer(p.end, there[0], "only in the ghost");
  }
  for (const [here, there] of twins)
    if (here && there) offer(firstDifference([motion, ghost], [here[0], there[0]], end), here[0], "moves");
  return best;
}
