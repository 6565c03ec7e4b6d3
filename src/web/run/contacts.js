// The contacts of one step. The log says which are open; the recorded points say where and how hard.
import { groupBy, pairKey } from "web/base/util.js";
/** @import { ContactPoint } from "web/run/points.js" */
/** @import { Run } from "web/run/run.js" */

/** A shape that has moved less than this part of its size is where it was. */
const STILL = 0.02;

/** @param {ContactPoint[]} points */
const byPair = (points) => groupBy(points, ({ a, b }) => pairKey(a, b));

/**
 * Whether a point recorded in one step still holds in a later one, since neither body has moved.
 * @param {Run} run
 * @param {ContactPoint} point
 * @param {number[]} steps
 */
function stillHolds({ motion }, { a, b }, steps) {
  return [a, b].every((shape) => {
    const span = motion.spanAt(shape, steps[0]);
    if (!span) return false;
    const [then, now] = steps.map((step) => motion.place(span, step).pose);
    return Math.hypot(now.x - then.x, now.y - then.y) <= STILL * span.figure.size;
  });
}

/**
 * The contacts of a step by pairKey, each with its points. `recorded` has those of which all is known. Of the
 * others, a new one has the point of its begin, and an older one is left out.
 * @param {Run} run
 * @param {number} step
 */
export function contactsAt(run, step) {
  const { log, points } = run;
  const contacts = byPair(points.at(step));
  /** @type {Map<number, Map<number, ContactPoint[]>>} */
  const earlier = new Map();
  // A whole frame lacks only the contacts of sleeping bodies, which are as they were last recorded.
  for (const key of points.isWhole(step) ? log.openAt(step) : []) {
    const last = contacts.has(key) ? undefined : points.latestStep(key, step);
    if (last === undefined) continue;
    if (!earlier.has(last)) earlier.set(last, byPair(points.at(last)));
    const found = earlier.get(last)?.get(key);
    if (found && stillHolds(run, found[0], [last, step])) contacts.set(key, found);
  }
  const recorded = new Set(contacts.keys());
  for (const begin of log.begins(step, step)) {
    const key = pairKey(begin.a, begin.b);
    if (!contacts.has(key)) contacts.set(key, [begin]);
    // One that a whole frame lacks was over by the end of the step, as after a bounce.
    if (points.isWhole(step)) recorded.add(key);
  }
  return { contacts, recorded };
}

/**
 * The direction of a point's normal, away from one of its shapes.
 * @type {(point: ContactPoint, shape: number) => number}
 */
export const normalFrom = (point, shape) => point.angle + (point.a === shape ? 0 : Math.PI);
