// The shapes and joints of one run, and where they were. A ghost is no more than this.
import { Tracks } from "./tracks.js";
import { groupBy, holdsAt } from "./util.js";

function readFigure(figure) {
  const [left, bottom, right, top] = figure.box;
  return {
    ...figure,
    fill: new Path2D(figure.fill),
    line: new Path2D(figure.line ?? figure.fill),
    face: figure.face && new Path2D(figure.face),
    reach: Math.hypot(Math.max(-left, right), Math.max(-bottom, top)),
  };
}

/** A span is one shape, for the steps in which only its pose changed. Lua's lists count from 1. */
function readSpans(data) {
  const figures = data.figures.map(readFigure);
  return data.spans.map(([shape, body, from, to, figure, group, side, name, bodyName, x, y, angle]) => ({
    shape,
    body,
    from,
    to,
    figure: figures[figure - 1],
    colour: data.groups[group - 1].colour,
    side: data.sides[side - 1],
    name: data.names[name - 1],
    bodyName: data.names[bodyName - 1],
    pose: { x, y, angle },
  }));
}

export const bodyLabel = (span) => span.bodyName ?? `body#${span.body}`;

export const shapeLabel = (span) => bodyLabel(span) + (span.name ? `/${span.name}` : "");

/** Scenery lies under sensors, and they under what moves. */
const depthOf = ({ side }) => (side.type === "static" ? 0 : 2) + (side.sensor ? 1 : 0);

export class Motion {
  constructor(data) {
    this.steps = data.steps;
    this.joints = data.joints;
    this.tracks = new Tracks(data.poses);
    this.spans = readSpans(data).sort((p, q) => depthOf(p) - depthOf(q));
    const inOrder = [...this.spans].sort((p, q) => p.from - q.from);
    this.byShape = groupBy(inOrder, (span) => span.shape);
    this.byBody = groupBy(inOrder, (span) => span.body);
    this.byName = groupBy(this.byBody.values(), ([span]) => span.bodyName);
  }

  /** A shape as it was in a step; outside its life, as it was first or last. */
  spanAt(shape, step) {
    const spans = this.byShape.get(shape);
    return spans?.findLast((span) => span.from <= step) ?? spans?.[0];
  }

  /** What tells a body from others of its name, such as "#7"; empty where there are none. */
  numberOf({ body, bodyName }) {
    return bodyName && this.byName.get(bodyName).length > 1 ? `#${body}` : "";
  }

  poseOf(span, step) {
    return this.tracks.poseAt(span.body, Math.min(step, span.to), span.from, span.pose);
  }

  /** The shapes alive in a step, as { span, pose }, back to front. */
  placedAt(step) {
    const alive = this.spans.filter((span) => holdsAt(span, step));
    return alive.map((span) => ({ span, pose: this.poseOf(span, step) }));
  }

  /** The pose of one end of a joint. A body with no shape has only what the joint remembers of it. */
  jointPose(joint, end, step) {
    const span = this.byBody.get(joint[end])?.find((candidate) => holdsAt(candidate, step));
    if (span) return this.poseOf(span, step);
    const [x, y, angle] = joint[`pose_${end}`];
    return this.tracks.poseAt(joint[end], step, joint.from, { x, y, angle });
  }
}
