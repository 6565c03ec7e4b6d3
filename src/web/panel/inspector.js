// One body in this step: its motion, what it stands on, and its contacts.
import { element } from "web/base/dom.js";
import { counted, pairOfKey, roundedNumber, shortNumber, wholeNumber } from "web/base/util.js";
import { shapeTag } from "web/panel/tags.js";
import { contactsAt, normalFrom } from "web/run/contacts.js";
import { state } from "web/state/state.js";
/** @import { Child } from "web/base/dom.js" */
/** @import { Span } from "web/run/motion.js" */
/** @import { ContactPoint } from "web/run/points.js" */

/**
 * @typedef {object} Contact
 * @property {number} own A shape of the body.
 * @property {number} other
 * @property {ContactPoint[]} points Empty if none was kept.
 * @property {boolean} recorded Its points say whether they are the body's ground.
 */

const MOST_CONTACTS = 30;
const UNKNOWN = "not kept in this step";

/** @type {(body: number) => Contact[]} */
function contactsOf(body) {
  const { run, step } = state;
  const shapes = new Set(run.motion.spansOf(body, step).map((span) => span.shape));
  const { contacts, recorded } = contactsAt(run, step);
  return [...new Set([...contacts.keys(), ...run.log.openAt(step)])].flatMap((key) => {
    const [a, b] = pairOfKey(key);
    if (!shapes.has(a) && !shapes.has(b)) return [];
    const [own, other] = shapes.has(a) ? [a, b] : [b, a];
    return { own, other, points: contacts.get(key) ?? [], recorded: recorded.has(key) };
  });
}

/** @type {(shape: number) => boolean} */
const isSensor = (shape) => Boolean(state.run.motion.spanAt(shape, state.step)?.side.sensor);

/** @type {(contacts: Contact[]) => Child[]} */
function groundOf(contacts) {
  const ground = contacts.find(({ own, points }) => points.some((point) => point.ground && point.a === own));
  if (ground) return ["on ", shapeTag(ground.other, state.step)];
  const known = contacts.every(({ own, other, recorded }) => recorded || isSensor(own) || isSensor(other));
  return [known ? "no" : UNKNOWN];
}

/** @param {Contact} contact */
function contactWords({ own, other, points }) {
  if (isSensor(own) || isSensor(other)) return "no push";
  if (points.length === 0) return `impulse ${UNKNOWN}`;
  if (points[0].skipped) return "let pass by pre_solve";
  const once = points.filter((point) => !point.repeat);
  const normals = once.map((point) => normalFrom(point, own));
  const parts = normals.map((angle) =>
    [Math.cos(angle), Math.sin(angle)].map((part) => roundedNumber(part, 0.01)),
  );
  const impulse = once.reduce((sum, point) => sum + point.impulse, 0);
  return `impulse ${shortNumber(impulse)} · normal ${parts.map((normal) => normal.join(", ")).join("; ")}`;
}

/** @type {(span: Span, contacts: Contact[]) => HTMLElement} */
function contactList(span, contacts) {
  const { step, run } = state;
  const several = run.motion.spansOf(span.body, step).length > 1;
  const rows = contacts.slice(0, MOST_CONTACTS).map((contact) => {
    const own = several && run.motion.spanAt(contact.own, step)?.name;
    const words = (own ? `at ${own} · ` : "") + contactWords(contact);
    return element("li", shapeTag(contact.other, step), element("span.detail", words));
  });
  const more = contacts.length - MOST_CONTACTS;
  return element("ul.contacts", ...rows, more > 0 && element("li.hint", `and ${wholeNumber(more)} more`));
}

/** @type {(span: Span) => Record<string, Child[]>} */
function motionFacts(span) {
  const { motion } = state.run;
  const { units } = motion.tracks;
  const { pose } = motion.place(span, state.step);
  const now = span.side.type === "static" ? undefined : motion.stateOf(span, state.step);
  /** @type {(unit: number, ...values: number[]) => string[]} */
  const numbers = (unit, ...values) => [values.map((value) => roundedNumber(value, unit)).join(", ")];
  return {
    position: numbers(units.length, pose.x, pose.y),
    angle: numbers(units.angle, pose.angle),
    ...(now && {
      velocity: numbers(units.speed, now.vx, now.vy),
      spin: numbers(units.spin, now.spin),
      speed: numbers(units.speed, Math.hypot(now.vx, now.vy)),
    }),
    ...(now && span.side.type === "dynamic" && { mass: [String(Number(now.mass.toPrecision(6)))] }),
  };
}

/**
 * Nothing, outside the shape's life.
 * @type {(span: Span) => Child[]}
 */
export function inspectorBlocks(span) {
  const { step, run } = state;
  if (step < span.from || step > span.to) return [];
  const contacts = contactsOf(span.body);
  const facts = motionFacts(span);
  if (span.side.type === "dynamic") facts.grounded = groundOf(contacts);
  const kept = run.motion.tracks.keptStep(step);
  const entries = Object.entries(facts).map(([name, value]) =>
    element(`div.${name}`, element("dt", name), element("dd", ...value)),
  );
  return [
    element("dl.motion", ...entries),
    kept !== step &&
      kept >= span.from &&
      element("p.hint", `Its motion is that of step ${wholeNumber(kept)}.`),
    element("h2", counted(contacts.length, "contact")),
    contactList(span, contacts),
  ];
}
