// Small functions on numbers and lists.

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** The first index in [low, high) at which `holds` is true, given that it stays true from there on. */
export function firstIndex(low, high, holds) {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Whether something with `from` and `to` takes part in a step. */
export const holdsAt = (thing, step) => thing.from <= step && step <= thing.to;

export const pairKey = (a, b) => (a < b ? `${a},${b}` : `${b},${a}`);

export const shortNumber = (value) => String(Number(value.toPrecision(4)));

export const wholeNumber = (value) => value.toLocaleString("en");

export const counted = (count, one, many = `${one}s`) => `${wholeNumber(count)} ${count === 1 ? one : many}`;

/** A point in a body's coordinates, in the world's. */
export function placePoint(pose, x, y) {
  const cos = Math.cos(pose.angle);
  const sin = Math.sin(pose.angle);
  return [pose.x + x * cos - y * sin, pose.y + x * sin + y * cos];
}
