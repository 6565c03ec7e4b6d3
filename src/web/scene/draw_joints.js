// Joints: a line between the anchors. The style says which types are coiled or dashed.
import style from "web/base/style.json";
import { theme } from "web/base/theme.js";
import { holdsAt, placePoint } from "web/base/util.js";
import { setStroke, strokeLine } from "web/scene/pen.js";
/** @import { Point } from "web/base/util.js" */
/** @import { Joint } from "web/run/data.js" */
/** @import { Frame } from "web/scene/pen.js" */

const { anchor, coils, coil_width: coilWidth, coiled, width } = style.joint;
const dashes = new Map(Object.entries(style.joint.dashes));

/** @type {(ends: Point[]) => Point[]} */
function coilPoints([[ax, ay], [bx, by]]) {
  const length = Math.hypot(bx - ax, by - ay) || 1;
  return Array.from({ length: coils + 1 }, (_, i) => {
    const side = i < 2 || i > coils - 2 ? 0 : (i % 2 ? coilWidth : -coilWidth) / length;
    const along = i / coils;
    return [ax + (bx - ax) * along - (by - ay) * side, ay + (by - ay) * along + (bx - ax) * side];
  });
}

/** @type {(frame: Frame, joint: Joint) => void} */
function drawJoint({ context, view, run, step }, joint) {
  /** @type {(end: "a" | "b", point: number[]) => Point} */
  const pixel = (end, point) => view.toScreen(placePoint(run.motion.jointPose(joint, end, step), point));
  const a = pixel("a", joint.anchor_a);
  const b = pixel("b", joint.anchor_b);
  const ends = joint.groove ? [pixel("a", joint.groove), pixel("a", joint.groove.slice(2))] : [a, b];
  setStroke(context, theme.joint, width, dashes.get(joint.type));
  strokeLine(context, joint.type in coiled ? coilPoints(ends) : ends);
  context.setLineDash([]);
  context.fillStyle = theme.canvas;
  for (const [x, y] of joint.groove ? [b] : [a, b]) {
    context.beginPath();
    context.roundRect(x - anchor / 2, y - anchor / 2, anchor, anchor, joint.type === "weld" ? 0 : anchor / 2);
    context.fill();
    context.stroke();
  }
}

/** @param {Frame} frame */
export function drawJoints(frame) {
  for (const joint of frame.run.motion.joints) if (holdsAt(joint, frame.step)) drawJoint(frame, joint);
}
