// What is drawn about the shapes: trails, contacts, filtered overlaps, and the selection with its velocity.
import style from "web/base/style.json";
import { faded, theme } from "web/base/theme.js";
import { clamp, groupBy, placePoint } from "web/base/util.js";
import { contactsAt, normalFrom } from "web/run/contacts.js";
import { bySize, centreOf } from "web/run/motion.js";
import { shapePath } from "web/scene/draw_shapes.js";
import { circlePath, setStroke, strokeArrow, strokeLine } from "web/scene/pen.js";
/** @import { Filtered } from "web/run/misses.js" */
/** @import { Placed } from "web/run/motion.js" */
/** @import { Frame } from "web/scene/pen.js" */

const TRAIL_SECONDS = 2;
const TRAIL_POINTS = 20000;
/** A begin's ring spreads for this long, so that it can be seen at full speed. */
const RING_SECONDS = 0.15;
/** A velocity's arrow reaches as far as the body would go in this time, within these lengths in pixels. */
const [ARROW_SECONDS, SHORTEST_ARROW, LONGEST_ARROW] = [0.25, 16, 140];

/**
 * Of each body its largest shape, whose middle stands for the body's.
 * @type {(shapes: Placed[]) => Placed[]}
 */
const mainShapes = (shapes) =>
  [...groupBy(shapes, ({ span }) => span.body).values()].map((own) =>
    own.reduce((largest, shape) => (bySize(shape.span, largest.span) > 0 ? shape : largest)),
  );

/** @param {Frame} frame */
export function drawTrails({ context, view, run, step, placed }) {
  const { tracks, byBody } = run.motion;
  const shapes = mainShapes(placed).filter(({ span }) => tracks.byBody[span.body]);
  const steps = TRAIL_SECONDS * run.hz;
  const stride = Math.max(1, Math.floor((steps * shapes.length) / TRAIL_POINTS));
  for (const { span } of shapes) {
    const first = Math.max(step - steps, byBody.get(span.body)?.[0].from ?? 0);
    const points = [];
    for (let at = tracks.keptStep(step); at >= first; at = tracks.keptStep(at - stride)) {
      const pose = tracks.stateAt(span.body, at);
      if (pose) points.push(view.toScreen(placePoint(pose, span.figure.centre)));
    }
    setStroke(context, faded(span.colour, style.trail.opacity), style.trail.width, style.trail.dash);
    // From the oldest point, so that the dashes do not crawl while the trail grows.
    strokeLine(context, points.reverse());
  }
}

/** @param {Frame} frame */
function drawRings({ context, view, run, step }) {
  const life = Math.max(1, RING_SECONDS * run.hz);
  const begins = run.log.begins(step - life + 1, step);
  if (begins.length > style.contact.crowd) return;
  for (const begin of begins) {
    const age = (step - begin.step) / life;
    context.globalAlpha = 0.8 * (1 - age);
    context.stroke(circlePath(view.toScreen([begin.x, begin.y]), 6 + 10 * age));
  }
  context.globalAlpha = 1;
}

/**
 * A normal is shorter than the smaller of its shapes, so that a pile stays readable.
 * @param {Frame} frame
 */
export function drawContacts(frame) {
  const { context, view, run, step } = frame;
  const { contact } = style;
  setStroke(context, theme.contact, style.arrow.width);
  drawRings(frame);
  context.fillStyle = theme.contact;
  const points = [...contactsAt(run, step).contacts.values()].flat().filter((point) => !point.repeat);
  const shortest = points.length > contact.crowd ? contact.shortest_in_crowd : contact.shortest;
  for (const point of points) {
    const pixel = view.toScreen([point.x, point.y]);
    const sizes = [point.a, point.b].map((shape) => run.motion.spanAt(shape, step)?.figure.size ?? Infinity);
    const length = clamp(Math.min(...sizes) * view.scale * contact.per_size, shortest, contact.longest);
    context.fill(circlePath(pixel, Math.min(length * contact.per_dot, contact.largest_dot)));
    if (length > contact.shortest_in_crowd)
      strokeArrow(context, pixel, normalFrom(point, Math.min(point.a, point.b)), length);
  }
}

/**
 * Shades what each filtered pair shares, and outlines the smaller shape unless a joint is the plain cause.
 * @type {(frame: Frame, overlaps: Filtered[]) => void}
 */
export function drawOverlaps({ context, view, run, step }, overlaps) {
  context.fillStyle = faded(theme.filtered, 0.6);
  setStroke(context, theme.filtered, 1.75);
  for (const overlap of overlaps) {
    const spans = [overlap.a, overlap.b].flatMap((shape) => run.motion.spanAt(shape, step) ?? []);
    const [small, large] = spans.sort(bySize).map((span) => run.motion.place(span, step));
    context.save();
    context.clip(shapePath(view, large, "fill"));
    context.fill(shapePath(view, small, "fill"));
    context.restore();
    if (run.verdicts.linkAt(small.span.body, large.span.body, step) !== "joint")
      context.stroke(shapePath(view, small));
  }
}

/** @param {Frame} frame */
const selectedShapes = ({ placed, selectedBodies }) =>
  placed.filter(({ span }) => selectedBodies.has(span.body));

/**
 * A halo round each selected body. It is drawn under the shapes, so that they keep their own look.
 * @param {Frame} frame
 */
export function drawHalos(frame) {
  const { context, view } = frame;
  for (const shape of selectedShapes(frame)) {
    const path = shapePath(view, shape);
    setStroke(context, theme.accent, 8);
    context.stroke(path);
    setStroke(context, theme.canvas, 4);
    context.stroke(path);
    context.fillStyle = theme.canvas;
    context.fill(shapePath(view, shape, "fill"));
  }
}

/** @param {Frame} frame */
export function drawVelocities(frame) {
  const { context, view, run, step } = frame;
  for (const shape of mainShapes(selectedShapes(frame))) {
    const { vx = 0, vy = 0 } = run.motion.stateOf(shape.span, step) ?? {};
    if (vx === 0 && vy === 0) continue;
    const length = clamp(Math.hypot(vx, vy) * ARROW_SECONDS * view.scale, SHORTEST_ARROW, LONGEST_ARROW);
    for (const [colour, width] of /** @type {const} */ ([
      [theme.canvas, 5],
      [theme.good, 2.5],
    ])) {
      setStroke(context, colour, width);
      strokeArrow(context, view.toScreen(centreOf(shape)), Math.atan2(vy, vx), length);
    }
  }
}
