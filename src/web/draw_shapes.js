// Shapes: filled where solid, hatched where static, dashed where sensors, and barred on a one-way side.
import { inView, screenPath } from "./camera.js";
import { circlePath, setStroke, strokeArrow, strokeLine } from "./pen.js";
import { placePoint } from "./util.js";

/** A shape smaller than this many pixels is drawn as a dot of that radius, so that it is not lost. */
const LEAST_RADIUS = 1.5;
/** One smaller than this has no room for dashes or a spoke. */
const DETAIL_RADIUS = 5;
const HATCH = 8;
const hatches = new Map();

function hatchOf(context, colour) {
  if (!hatches.has(colour)) {
    const tile = new OffscreenCanvas(HATCH, HATCH).getContext("2d");
    tile.fillStyle = `${colour}38`;
    tile.fillRect(0, 0, HATCH, HATCH);
    setStroke(tile, `${colour}80`, 1);
    for (const shift of [-HATCH, 0, HATCH])
      strokeLine(tile, [
        [shift, HATCH],
        [shift + HATCH, 0],
      ]);
    hatches.set(colour, context.createPattern(tile.canvas, "repeat"));
  }
  return hatches.get(colour);
}

/** A placed shape's outline ("line") or inside ("fill"), in pixels. */
export function shapePath(view, { span, pose }, part = "line") {
  if (span.figure.reach * view.scale >= LEAST_RADIUS) return screenPath(view, pose, span.figure[part]);
  return circlePath(view.toScreen(pose.x, pose.y), LEAST_RADIUS);
}

function fillStyleOf(context, { side, colour }) {
  if (side.sensor) return `${colour}26`;
  if (side.type === "static") return hatchOf(context, colour);
  return `${colour}${side.type === "kinematic" ? "59" : "b3"}`;
}

function drawOneWay({ context, view }, { span, pose }) {
  const [x, y, angle] = span.figure.arrow;
  setStroke(context, span.colour, 3.5);
  context.stroke(screenPath(view, pose, span.figure.face));
  setStroke(context, span.colour, 1.5);
  strokeArrow(context, view.toScreen(...placePoint(pose, x, y)), pose.angle + angle, 12);
}

function drawShape(frame, placed) {
  const { context, view, theme } = frame;
  const { figure, side, colour } = placed.span;
  context.fillStyle = fillStyleOf(context, placed.span);
  context.fill(shapePath(view, placed, "fill"));
  const dash = side.sensor ? [4, 4] : figure.face ? [1, 3] : [];
  const large = figure.reach * view.scale > DETAIL_RADIUS;
  setStroke(context, colour, figure.thin ? 2.5 : 1.25, large ? dash : []);
  context.stroke(shapePath(view, placed));
  if (figure.face) drawOneWay(frame, placed);
  if (figure.spoke && side.type === "dynamic" && !side.sensor && large) {
    const ends = figure.spoke.map(([x, y]) => view.toScreen(...placePoint(placed.pose, x, y)));
    setStroke(context, theme.canvas, 1);
    strokeLine(context, ends);
  }
}

export function drawShapes(frame) {
  for (const placed of frame.placed) drawShape(frame, placed);
}

/** Outlines the ghost's shapes, but for those that stand exactly where this run's do. */
export function drawGhost({ context, view, theme, run, step, placed }) {
  const spot = ({ span, pose }) => {
    const pixel = view.toScreen(pose.x, pose.y).map(Math.round);
    return `${pixel} ${pose.angle.toFixed(2)} ${span.figure.box}`;
  };
  const taken = new Set(placed.map(spot));
  setStroke(context, theme.ghost, 1.25, [2, 3]);
  context.fillStyle = `${theme.ghost}1f`;
  for (const ghost of run.ghost.placedAt(Math.min(step, run.ghost.steps))) {
    if (!inView(view, ghost) || taken.has(spot(ghost))) continue;
    context.fill(shapePath(view, ghost, "fill"));
    context.stroke(shapePath(view, ghost));
  }
}
