// Strokes that several parts of the scene share. Points are [x, y] in pixels.

export function setStroke(context, colour, width, dash = []) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dash);
}

export function strokeLine(context, points) {
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  context.stroke();
}

/** `angle` is a direction in the world, where y is up. */
export function strokeArrow(context, [x, y], angle, length) {
  const from = ([px, py], turn, far) => [
    px + Math.cos(angle + turn) * far,
    py - Math.sin(angle + turn) * far,
  ];
  const tip = from([x, y], 0, length);
  strokeLine(context, [[x, y], tip]);
  strokeLine(context, [from(tip, 0.55, -length / 3.5), tip, from(tip, -0.55, -length / 3.5)]);
}

export function circlePath([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
