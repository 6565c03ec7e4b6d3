// Joints: a line between the anchors, coiled for a spring and dashed for those that only turn.
import { circlePath, setStroke, strokeLine } from "./pen.js";
import { holdsAt, placePoint } from "./util.js";

const COILS = 12;
const JOINT_DASHES = { slide: [6, 3], pin: [], spring: [], pivot: [], weld: [], groove: [] };

function coilPoints([ax, ay], [bx, by]) {
  const length = Math.hypot(bx - ax, by - ay) || 1;
  return Array.from({ length: COILS + 1 }, (_, i) => {
    const side = i < 2 || i > COILS - 2 ? 0 : (i % 2 ? 5 : -5) / length;
    const along = i / COILS;
    return [ax + (bx - ax) * along - (by - ay) * side, ay + (by - ay) * along + (bx - ax) * side];
  });
}

function drawAnchor(context, [x, y], square) {
  const path = square ? new Path2D(`M${x - 2.5} ${y - 2.5}h5v5h-5z`) : circlePath([x, y], 2.5);
  context.fill(path);
  context.stroke(path);
}

function drawJoint({ context, view, theme, run, step }, joint) {
  const pixel = (end, [x, y]) => view.toScreen(...placePoint(run.motion.jointPose(joint, end, step), x, y));
  const a = pixel("a", joint.anchor_a);
  const b = pixel("b", joint.anchor_b);
  const ends = joint.groove ? [pixel("a", joint.groove), pixel("a", joint.groove.slice(2))] : [a, b];
  setStroke(context, theme.joint, 1.25, JOINT_DASHES[joint.type] ?? [1, 4]);
  strokeLine(context, joint.type === "spring" ? coilPoints(a, b) : ends);
  context.setLineDash([]);
  context.fillStyle = theme.canvas;
  for (const anchor of joint.groove ? [b] : [a, b]) drawAnchor(context, anchor, joint.type === "weld");
}

export function drawJoints(frame) {
  for (const joint of frame.run.motion.joints) if (holdsAt(joint, frame.step)) drawJoint(frame, joint);
}
