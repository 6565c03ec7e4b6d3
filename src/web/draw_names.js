// Names beside their shapes, where there is room.
import { bodyLabel } from "./motion.js";
import { setStroke } from "./pen.js";
import { clamp, groupBy, placePoint } from "./util.js";

const LINE_HEIGHT = 14;
const LONGEST_NAME = 28;
/** Of a name that many bodies share, only the first few are written. */
const MOST_ALIKE = 2;
const MOST_NAMES = 40;
/** On a canvas narrower than this there is no room to name the scenery. */
const NARROW_CANVAS = 500;

function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/** The part of the canvas that a shape's seat covers, and how thick the seat is, however it is turned. */
function pixelBox(view, { span, pose }) {
  const [x1, y1, x2, y2] = span.figure.seat;
  const angle = span.figure.spoke && x1 === -x2 && y1 === -y2 ? 0 : pose.angle;
  const corners = [
    [x1, y1],
    [x2, y1],
    [x2, y2],
    [x1, y2],
  ];
  const pixels = corners.map(([x, y]) => view.toScreen(...placePoint({ ...pose, angle }, x, y)));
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

/** Where a name could stand, best first: within the shape, above it, beside it, below it. */
function spotsFor(view, { left, right, top, bottom, thickness }, width) {
  if (right <= 0 || bottom <= 0 || left >= view.width || top >= view.height) return [];
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const spots = [
    [x, top - 11],
    [right + 6 + width / 2, y],
    [left - 6 - width / 2, y],
    [x, bottom + 11],
  ];
  if (right - left > width + LINE_HEIGHT && Math.min(bottom - top, thickness) > LINE_HEIGHT)
    spots.unshift([x, y]);
  return spots
    .map(([sx, sy]) => ({ x: sx, y: sy, width }))
    .filter((spot) => spot.x > width / 2 && spot.x < view.width - width / 2 && spot.y > 7);
}

const spotsClash = (p, q) =>
  Math.abs(p.x - q.x) < (p.width + q.width) / 2 && Math.abs(p.y - q.y) < LINE_HEIGHT;

const spotCovers = ({ x, y, width }, { left, right, top, bottom }) =>
  x + width / 2 > left && x - width / 2 < right && y > top && y < bottom;

/** One shape for each name worth writing: the selection's first. A crowd of names is left to the legend. */
function namedShapes({ view, placed, selectedBodies }, all) {
  const worthNaming = ({ bodyName, side }) =>
    bodyName && (side.type !== "static" || view.width >= NARROW_CANVAS);
  const bodies = [...groupBy(placed, ({ span }) => span.body).values()].map(([shape]) => shape);
  const selected = bodies.filter(({ span }) => selectedBodies.has(span.body));
  const named = all ? bodies.filter(({ span }) => !selectedBodies.has(span.body) && worthNaming(span)) : [];
  const alike = [...groupBy(named.reverse(), ({ span }) => span.bodyName).values()];
  const few = alike.flatMap((shapes) => (shapes.length > MOST_ALIKE ? shapes.slice(-1) : shapes));
  return few.length > MOST_NAMES ? selected : [...selected, ...few];
}

export function drawNames(frame, all) {
  const { context, view, theme } = frame;
  const taken = [];
  context.font = `500 11.5px ${theme.font}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = theme.text;
  setStroke(context, `${theme.canvas}d9`, 3);
  const named = namedShapes(frame, all).map((shape) => ({ shape, box: pixelBox(view, shape) }));
  const moving = named.filter(({ shape }) => shape.span.side.type !== "static");
  for (const { shape, box } of named) {
    const name = shortened(bodyLabel(shape.span));
    const spots = spotsFor(view, box, context.measureText(name).width + 6);
    const free = spots.filter((candidate) => !taken.some((other) => spotsClash(candidate, other)));
    // A name that stands on another body reads as that body's.
    const onAnother = (spot) => moving.some((other) => other.box !== box && spotCovers(spot, other.box));
    const spot = free.find((candidate) => !onAnother(candidate)) ?? free[0];
    if (!spot) continue;
    taken.push(spot);
    context.strokeText(name, spot.x, spot.y);
    context.fillText(name, spot.x, spot.y);
  }
}
