// Shapes: filled where solid, hatched where static, dashed where sensors, and barred on a one-way side.
import { scratchContext } from "web/base/dom.js";
import style from "web/base/style.json";
import { faded, theme } from "web/base/theme.js";
import { placePoint } from "web/base/util.js";
import { centreOf } from "web/run/motion.js";
import { circlePath, setStroke, strokeArrow, strokeLine } from "web/scene/pen.js";
import { inView, screenPath } from "web/state/camera.js";
/** @import { Motion, Placed, Span } from "web/run/motion.js" */
/** @import { Frame } from "web/scene/pen.js" */
/** @import { View } from "web/state/camera.js" */

/** A shape smaller than this many pixels is drawn as a dot of that size, so that it is not lost. */
const LEAST_SIZE = 3;
/** Among more shapes than this, outlines are one device pixel wide, which takes half the time without a GPU. */
const CROWD = 300;
/** In a crowd, a solid shape smaller than this many pixels has no outline at all. */
const LEAST_OUTLINED = 6;
/** The side of a square tile whose diagonals are as far apart as a hatch's lines. */
const TILE = Math.round(style.hatch.spacing * Math.SQRT2);
/** @type {Map<string, CanvasPattern | null>} */
const hatches = new Map();

/** @param {string} colour */
function newHatch(colour) {
  const tile = scratchContext(TILE, TILE);
  tile.fillStyle = faded(colour, style.opacity.static);
  tile.fillRect(0, 0, TILE, TILE);
  setStroke(tile, faded(colour, style.hatch.opacity), 1);
  for (const shift of [-TILE, 0, TILE])
    strokeLine(tile, [
      [shift, TILE],
      [shift + TILE, 0],
    ]);
  return tile.createPattern(tile.canvas, "repeat");
}

/**
 * A shape's outline ("line") or inside ("fill"), in pixels.
 * @type {(view: View, placed: Placed, part?: "line" | "fill") => Path2D}
 */
export function shapePath(view, placed, part = "line") {
  const { figure } = placed.span;
  if (figure.size * view.scale >= LEAST_SIZE) return screenPath(view, placed.pose, figure[part]);
  return circlePath(view.toScreen(centreOf(placed)), LEAST_SIZE / 2);
}

/** @param {Span} span */
function fillStyleOf({ side, colour }) {
  if (side.sensor || side.type !== "static")
    return faded(colour, style.opacity[side.sensor ? "sensor" : side.type]);
  if (!hatches.has(colour)) hatches.set(colour, newHatch(colour));
  return hatches.get(colour) ?? colour;
}

/** @type {(frame: Frame, placed: Placed) => void} */
function drawOneWay({ context, view }, { span, pose }) {
  const { face, arrow } = span.figure;
  if (!face || !arrow) return;
  setStroke(context, span.colour, style.one_way.width);
  context.stroke(screenPath(view, pose, face));
  setStroke(context, span.colour, style.arrow.width);
  strokeArrow(context, view.toScreen(placePoint(pose, arrow)), pose.angle + arrow[2], style.one_way.arrow);
}

/** @type {(frame: Frame, placed: Placed) => void} */
function drawShape(frame, placed) {
  const { context, view } = frame;
  const { figure, side, colour } = placed.span;
  const { outline } = style;
  context.fillStyle = fillStyleOf(placed.span);
  context.fill(shapePath(view, placed, "fill"));
  const crowded = frame.placed.length > CROWD && side.type === "dynamic" && !side.sensor && !figure.thin;
  if (crowded && figure.size * view.scale < LEAST_OUTLINED) return;
  const dash = side.sensor ? outline.sensor_dash : figure.face ? outline.one_way_dash : [];
  const width = figure.thin ? outline.thin_width : outline.width;
  const large = figure.size * view.scale > outline.detail_size;
  setStroke(context, colour, crowded ? 1 / devicePixelRatio : width, large ? dash : []);
  context.stroke(shapePath(view, placed));
  drawOneWay(frame, placed);
  if (figure.spoke && side.type === "dynamic" && !side.sensor && large) {
    setStroke(context, theme.canvas, 1);
    strokeLine(
      context,
      figure.spoke.map((end) => view.toScreen(placePoint(placed.pose, end))),
    );
  }
}

/** @param {Frame} frame */
export function drawShapes(frame) {
  for (const placed of frame.placed) drawShape(frame, placed);
}

/**
 * Outlines another run's shapes, but for those that stand exactly where this run's do.
 * @type {(frame: Frame, ghost: Motion) => void}
 */
export function drawGhost({ context, view, step, placed }, ghost) {
  const spot = (/** @type {Placed} */ { span, pose }) => {
    const pixel = view.toScreen([pose.x, pose.y]).map(Math.round);
    return `${pixel} ${pose.angle.toFixed(2)} ${span.figure.box}`;
  };
  const taken = new Set(placed.map(spot));
  setStroke(context, theme.ghost, style.outline.width, [2, 3]);
  context.fillStyle = faded(theme.ghost, 0.12);
  for (const shape of ghost.placedAt(Math.min(step, ghost.steps))) {
    if (!inView(view, shape) || taken.has(spot(shape))) continue;
    context.fill(shapePath(view, shape, "fill"));
    context.stroke(shapePath(view, shape));
  }
}
