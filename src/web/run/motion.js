// The shapes and joints of one run, and where they were. A ghost is no more than this.
import { addToGroup, clamp, holdsAt, placePoint } from "web/base/util.js";
import { Tracks } from "web/run/tracks.js";
/** @import { Pose } from "web/base/util.js" */
/** @import { FigureData, Joint, MotionData, ShapesData, Side } from "web/run/data.js" */

/** @typedef {ReturnType<typeof readFigure>} Figure */

/**
 * @typedef {object} Span One shape, for the steps in which only its pose changed.
 * @property {number} shape
 * @property {number} body
 * @property {number} from
 * @property {number} to Infinity if it lasts.
 * @property {Figure} figure
 * @property {string} colour
 * @property {Side & { index: number }} side
 * @property {string | undefined} name
 * @property {string | undefined} bodyName
 * @property {Pose} pose Its body's, just before step `from`.
 */

/** @typedef {{ span: Span, pose: Pose }} Placed */

/** @param {FigureData} figure */
function readFigure(figure) {
  const [left, bottom, right, top] = figure.box;
  return {
    ...figure,
    fill: new Path2D(figure.fill),
    line: new Path2D(figure.line ?? figure.fill),
    face: figure.face ? new Path2D(figure.face) : undefined,
    /** The middle of its box, which may lie far from its body's origin. */
    centre: [(left + right) / 2, (bottom + top) / 2],
    /** The longer side of its box. */
    size: Math.max(right - left, top - bottom),
  };
}

/** @type {(span: Span) => string} */
export const bodyLabel = (span) => span.bodyName ?? `body#${span.body}`;

/** @type {(span: Span) => string} */
export const shapeLabel = (span) => bodyLabel(span) + (span.name ? `/${span.name}` : "");

/**
 * The middle of a shape, in the world.
 * @param {Placed} placed
 */
export const centreOf = ({ span, pose }) => placePoint(pose, span.figure.centre);

/** @type {(p: Span, q: Span) => number} */
export const bySize = (p, q) => p.figure.size - q.figure.size;

/**
 * The first step of a body's spans, and the one after their last. A body with none never starts.
 * @param {Span[]} spans
 */
export const lifeOf = (spans = []) => ({
  first: spans[0]?.from ?? Infinity,
  end: spans.reduce((end, span) => Math.max(end, span.to + 1), spans[0] ? 0 : Infinity),
});

/**
 * Scenery lies under sensors, and they under what moves.
 * @param {Span} span
 */
const depthOf = ({ side }) => (side.type === "static" ? 0 : 2) + (side.sensor ? 1 : 0);

export class Motion {
  steps = 0;
  /** @type {Span[]} Back to front. */
  spans = [];
  /** @type {Map<number, Span[]>} This and the next are in order of their start. */
  byShape = new Map();
  /** @type {Map<number, Span[]>} */
  byBody = new Map();
  /** @type {Map<string | undefined, Span[][]>} The spans of each body that has a name. */
  byName = new Map();
  /** @type {Joint[]} */
  joints = [];
  /** @type {Span["side"][]} */
  sides = [];
  /** @type {ShapesData["groups"]} */
  groups = [];

  /** @param {MotionData} data */
  constructor(data) {
    this.tracks = new Tracks(data.hz);
    this.extend(data);
  }

  /** @param {MotionData} data Of the steps that follow. */
  extend({ steps, keyframes, shapes }) {
    this.steps = steps;
    this.tracks.extend(keyframes);
    if (shapes) this.setShapes(shapes);
  }

  /** @param {ShapesData} data */
  setShapes(data) {
    const figures = data.figures.map(readFigure);
    const ids = new Set(data.joints.map((joint) => joint.id));
    this.joints = this.joints.filter((joint) => data.partial && !ids.has(joint.id)).concat(data.joints);
    this.groups = data.groups;
    this.sides = data.sides.map((side, i) => ({ ...side, index: i + 1 }));
    const spans = data.spans.map(
      ([shape, body, from, to, figure, group, side, name, bodyName, x, y, angle]) => ({
        shape,
        body,
        from,
        to: to < 0 ? Infinity : to,
        figure: figures[figure - 1],
        colour: data.groups[group - 1].colour,
        side: this.sides[side - 1],
        name: data.names[name - 1],
        bodyName: data.names[bodyName - 1],
        pose: { x, y, angle },
      }),
    );
    if (!data.partial)
      Object.assign(this, { spans: [], byShape: new Map(), byBody: new Map(), byName: new Map() });
    for (const span of spans) this.putSpan(span);
    this.spans.sort((p, q) => depthOf(p) - depthOf(q));
  }

  /**
   * Adds a span, or ends the one that it already is.
   * @param {Span} span
   */
  putSpan(span) {
    const known = this.byShape.get(span.shape)?.at(-1);
    if (known?.from === span.from) {
      known.to = span.to;
      return;
    }
    this.spans.push(span);
    addToGroup(this.byShape, span.shape, span);
    addToGroup(this.byBody, span.body, span);
    const ofBody = this.byBody.get(span.body);
    if (ofBody?.length === 1) addToGroup(this.byName, span.bodyName, ofBody);
  }

  /**
   * A shape as it was in a step; outside its life, as it was first or last.
   * @param {number} shape
   * @param {number} step
   */
  spanAt(shape, step) {
    const spans = this.byShape.get(shape);
    return spans?.findLast((span) => span.from <= step) ?? spans?.[0];
  }

  /**
   * A body's shapes in a step; outside its life, those that it had first or last.
   * @param {number} body
   * @param {number} step
   */
  spansOf(body, step) {
    const spans = this.byBody.get(body) ?? [];
    const { first, end } = lifeOf(spans);
    return spans.filter((span) => holdsAt(span, clamp(step, first, end - 1)));
  }

  /**
   * What tells a body from others of its name, such as "#7"; empty where there are none.
   * @param {Span} span
   */
  numberOf({ body, bodyName }) {
    return bodyName && this.byName.get(bodyName)?.[1] ? `#${body}` : "";
  }

  /**
   * The state of a shape's body in the latest kept step up to this one, if the shape existed then.
   * @param {Span} span
   * @param {number} step
   */
  stateOf(span, step) {
    const kept = this.tracks.keptStep(Math.min(step, span.to));
    return kept < span.from ? undefined : this.tracks.stateAt(span.body, kept);
  }

  /** @type {(span: Span, step: number) => Placed} */
  place(span, step) {
    return { span, pose: this.stateOf(span, step) ?? span.pose };
  }

  /**
   * The shapes alive in a step, back to front.
   * @param {number} step
   */
  placedAt(step) {
    return this.spans.filter((span) => holdsAt(span, step)).map((span) => this.place(span, step));
  }

  /**
   * The pose of one end of a joint. A body with no shape has only what the joint remembers of it.
   * @param {Joint} joint
   * @param {"a" | "b"} end
   * @param {number} step
   * @returns {Pose}
   */
  jointPose(joint, end, step) {
    const span = this.byBody.get(joint[end])?.find((candidate) => holdsAt(candidate, step));
    if (span) return this.place(span, step).pose;
    const [x, y, angle] = joint[`pose_${end}`];
    const kept = this.tracks.keptStep(step);
    return (kept >= joint.from && this.tracks.stateAt(joint[end], kept)) || { x, y, angle };
  }
}
