// What is drawn about the shapes: trails, contacts, filtered overlaps and the selection.
import { shapePath } from "./draw_shapes.js";
import { circlePath, setStroke, strokeArrow, strokeLine } from "./pen.js";
import { clamp, groupBy } from "./util.js";

const TRAIL_SECONDS = 2;
const TRAIL_POINTS = 20000;
/** A begin's ring spreads for this long, so that it can be seen at full speed. */
const RING_SECONDS = 0.15;
const MOST_RINGS = 60;

export function drawTrails({ context, view, run, step, placed }) {
  const { tracks } = run.motion;
  const bodies = groupBy(placed, ({ span }) => span.body);
  for (const [body, [{ span }]] of bodies) {
    const [first, end] = tracks.range(body, step - TRAIL_SECONDS * run.data.hz, step);
    const stride = Math.max(1, Math.floor(((end - first) * bodies.size) / TRAIL_POINTS));
    const points = [];
    for (let i = end - 1; i >= first; i -= stride) {
      points.push(view.toScreen(tracks.poses[i * 3], tracks.poses[i * 3 + 1]));
    }
    setStroke(context, `${span.colour}80`, 1.5);
    strokeLine(context, points);
  }
}

function drawRings({ context, view, run, step }) {
  const life = Math.max(1, RING_SECONDS * run.data.hz);
  const begins = run.log.begins(step - life + 1, step);
  if (begins.length > MOST_RINGS) return;
  for (const begin of begins) {
    const age = (step - begin.step) / life;
    context.globalAlpha = 0.8 * (1 - age);
    context.stroke(circlePath(view.toScreen(begin.x, begin.y), 6 + 10 * age));
  }
  context.globalAlpha = 1;
}

/** A normal is no longer than the smaller of its shapes is wide, so that a pile stays readable. */
export function drawContacts(frame) {
  const { context, view, theme, run, step } = frame;
  setStroke(context, theme.contact, 1.25);
  drawRings(frame);
  context.fillStyle = theme.contact;
  const points = frame.contacts;
  const reachOf = (shape) => run.motion.spanAt(shape, step)?.figure.reach ?? Infinity;
  for (const { a, b, x, y, angle } of points) {
    const pixel = view.toScreen(x, y);
    const room = Math.min(reachOf(a), reachOf(b)) * view.scale;
    const length = clamp(room * 0.7, points.length > MOST_RINGS ? 0 : 11, 18);
    context.fill(circlePath(pixel, clamp(length / 5, 1.75, 2.5)));
    if (length > 6) strokeArrow(context, pixel, angle, length);
  }
}

/** Shades what each filtered pair shares, and outlines the smaller shape unless a joint is the plain cause. */
export function drawOverlaps({ context, view, theme, run, step, overlaps }) {
  context.fillStyle = `${theme.filtered}99`;
  setStroke(context, theme.filtered, 1.75);
  for (const overlap of overlaps) {
    const spans = [overlap.a, overlap.b].map((shape) => run.motion.spanAt(shape, step));
    spans.sort((p, q) => p.figure.reach - q.figure.reach);
    const [small, large] = spans.map((span) => ({ span, pose: run.motion.poseOf(span, step) }));
    context.save();
    context.clip(shapePath(view, large, "fill"));
    context.fill(shapePath(view, small, "fill"));
    context.restore();
    if (run.verdicts.linkAt(small.span.body, large.span.body, step) !== "joint")
      context.stroke(shapePath(view, small));
  }
}

/** A halo round each selected body. It is drawn under the shapes, so that they keep their own look. */
export function drawHalos({ context, view, theme, placed, selectedBodies }) {
  for (const shape of placed.filter(({ span }) => selectedBodies.has(span.body))) {
    const path = shapePath(view, shape);
    setStroke(context, theme.accent, 8);
    context.stroke(path);
    setStroke(context, theme.canvas, 4);
    context.stroke(path);
    context.fillStyle = theme.canvas;
    context.fill(shapePath(view, shape, "fill"));
  }
}
