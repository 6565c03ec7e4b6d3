// Small functions on numbers and lists.

/** @typedef {[number, number]} Point */
/** @typedef {{ x: number, y: number, angle: number }} Pose */

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * The first index in [low, high) at which `holds` is true, given that it stays true from there on.
 * @param {number} low
 * @param {number} high
 * @param {(index: number) => boolean} holds
 */
export function firstIndex(low, high, holds) {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The index of the last of some rising numbers that is at most `value`, or -1.
 * @type {(numbers: number[], value: number) => number}
 */
export const floorIndex = (numbers, value) => firstIndex(0, numbers.length, (i) => numbers[i] > value) - 1;

/**
 * @template Key, Item
 * @param {Map<Key, Item[]>} groups
 * @param {Key} key
 * @param {Item} item
 */
export function addToGroup(groups, key, item) {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/**
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Key} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) addToGroup(groups, keyOf(item), item);
  return groups;
}

/**
 * The array if it has room for `length` numbers, and otherwise a longer copy.
 * @template {Float64Array | Uint32Array | Uint8Array} Numbers
 * @param {Numbers} array
 * @param {number} length
 * @returns {Numbers}
 */
export function withRoom(array, length) {
  if (length <= array.length) return array;
  const longer = Reflect.construct(array.constructor, [Math.max(length, 2 * array.length)]);
  longer.set(array);
  return longer;
}

/**
 * Whether something takes part in a step. Without `to`, it lasts.
 * @type {(thing: { from: number, to?: number }, step: number) => boolean}
 */
export const holdsAt = ({ from, to = Infinity }, step) => from <= step && step <= to;

const IDS = 2 ** 26;

/**
 * One number for two ids, whichever comes first.
 * @type {(a: number, b: number) => number}
 */
export const pairKey = (a, b) => (a < b ? a * IDS + b : b * IDS + a);

/** @type {(key: number) => Point} */
export const pairOfKey = (key) => [Math.floor(key / IDS), key % IDS];

/** @param {number} value */
export const shortNumber = (value) => String(Number(value.toPrecision(4)));

/**
 * A number with only the decimals that rounding it to `unit` has left true.
 * @type {(value: number, unit: number) => string}
 */
export const roundedNumber = (value, unit) =>
  String(Number(value.toFixed(clamp(Math.floor(-Math.log10(unit)), 0, 20))));

/** @param {number} value */
export const wholeNumber = (value) => value.toLocaleString("en");

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${wholeNumber(count)} ${count === 1 ? one : many}`;

/**
 * A point in a body's coordinates, in the world's.
 * @type {(pose: Pose, point: number[]) => Point}
 */
export function placePoint(pose, [x, y]) {
  const cos = Math.cos(pose.angle);
  const sin = Math.sin(pose.angle);
  return [pose.x + x * cos - y * sin, pose.y + x * sin + y * cos];
}
