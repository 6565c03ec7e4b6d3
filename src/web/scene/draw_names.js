// Names beside their shapes, where there is room.
import style from "web/base/style.json";
import { faded, theme } from "web/base/theme.js";
import { clamp, groupBy, placePoint } from "web/base/util.js";
import { bodyLabel } from "web/run/motion.js";
import { setStroke } from "web/scene/pen.js";
/** @import { Placed, Span } from "web/run/motion.js" */
/** @import { Frame } from "web/scene/pen.js" */
/** @import { View } from "web/state/camera.js" */

/** @typedef {{ left: number, right: number, top: number, bottom: number, thickness: number }} Box */
/** @typedef {{ x: number, y: number, width: number }} Spot */

const { line, gap, longest } = style.name;
/** On a canvas narrower than this there is no room to name the scenery. */
const NARROW_CANVAS = 500;
/** More names than this would jostle each other as the bodies move, and are left to the legend. */
const CROWD = 40;

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : name;
}

/**
 * The part of the canvas that a shape's label box covers, and how thick that box is, however it is turned.
 * @type {(view: View, placed: Placed) => Box}
 */
function pixelBox(view, { span, pose }) {
  const [x1, y1, x2, y2] = span.figure.label_box;
  const angle = span.figure.spoke && x1 === -x2 && y1 === -y2 ? 0 : pose.angle;
  const corners = [
    [x1, y1],
    [x2, y1],
    [x2, y2],
    [x1, y2],
  ];
  const pixels = corners.map((corner) => view.toScreen(placePoint({ ...pose, angle }, corner)));
  const xs = pixels.map(([x]) => clamp(x, 0, view.width));
  const ys = pixels.map(([, y]) => clamp(y, 0, view.height));
  const thickness = span.figure.thin ? 0 : Math.min(x2 - x1, y2 - y1) * view.scale;
  return {
    left: Math.min(...xs),
    right: Math.max(...xs),
    top: Math.min(...ys),
    bottom: Math.max(...ys),
    thickness,
  };
}

/**
 * Where a name could stand, best first: within the shape, above it, beside it, below it.
 * @type {(view: View, box: Box, width: number) => Spot[]}
 */
function spotsFor(view, { left, right, top, bottom, thickness }, width) {
  if (right <= 0 || bottom <= 0 || left >= view.width || top >= view.height) return [];
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const spots = [
    [x, top - gap - line / 2],
    [right + gap + width / 2, y],
    [left - gap - width / 2, y],
    [x, bottom + gap + line / 2],
  ];
  if (right - left > width + line && Math.min(bottom - top, thickness) > line) spots.unshift([x, y]);
  return spots
    .map(([sx, sy]) => ({ x: sx, y: sy, width }))
    .filter((spot) => spot.x > width / 2 && spot.x < view.width - width / 2 && spot.y > line / 2);
}

/** @type {(p: Spot, q: Spot) => boolean} */
const spotsClash = (p, q) => Math.abs(p.x - q.x) < (p.width + q.width) / 2 && Math.abs(p.y - q.y) < line;

/** @type {(spot: Spot, box: Box) => boolean} */
const spotCovers = ({ x, y, width }, { left, right, top, bottom }) =>
  x + width / 2 > left && x - width / 2 < right && y > top && y < bottom;

/**
 * One shape for each name worth writing, the selection's first. A name that many share is written once.
 * @type {(frame: Frame, all: boolean) => Placed[]}
 */
function namedShapes({ view, placed, selectedBodies }, all) {
  const worthNaming = (/** @type {Span} */ { bodyName, side }) =>
    bodyName && (side.type !== "static" || view.width >= NARROW_CANVAS);
  const bodies = [...groupBy(placed, ({ span }) => span.body).values()].map(([shape]) => shape);
  const selected = bodies.filter(({ span }) => selectedBodies.has(span.body));
  const named = all ? bodies.filter(({ span }) => !selectedBodies.has(span.body) && worthNaming(span)) : [];
  const alike = [...groupBy(named.reverse(), ({ span }) => span.bodyName).values()];
  const few = alike.flatMap((shapes) => (shapes.length > style.name.most_alike ? shapes.slice(-1) : shapes));
  return few.length > CROWD ? selected : [...selected, ...few];
}

/** @type {(frame: Frame, all: boolean) => void} */
export function drawNames(frame, all) {
  const { context, view } = frame;
  /** @type {Spot[]} */
  const taken = [];
  context.font = `${style.name.size}px ${style.font}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = theme.text;
  setStroke(context, faded(theme.canvas, style.name.halo_opacity), style.name.halo);
  const named = namedShapes(frame, all).map((shape) => ({ shape, box: pixelBox(view, shape) }));
  const moving = named.filter(({ shape }) => shape.span.side.type !== "static");
  for (const { shape, box } of named) {
    const name = shortened(bodyLabel(shape.span));
    const spots = spotsFor(view, box, context.measureText(name).width + 2 * style.name.halo);
    const free = spots.filter((candidate) => !taken.some((other) => spotsClash(candidate, other)));
    // A name that stands on another body reads as that body's.
    const clear = free.find(
      (spot) => !moving.some((other) => other.box !== box && spotCovers(spot, other.box)),
    );
    const spot = clear ?? free[0];
    if (!spot) continue;
    taken.push(spot);
    context.strokeText(name, spot.x, spot.y);
    context.fillText(name, spot.x, spot.y);
  }
}
