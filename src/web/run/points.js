// The points of the open contacts, in the frames that kept them.
import { addToGroup, floorIndex, pairKey } from "web/base/util.js";
import { floatOfBits, PackedReader, zeroFields } from "web/run/packed.js";
/** @import { Frames } from "web/run/data.js" */

/**
 * @typedef {object} ContactPoint
 * @property {number} a A shape's id.
 * @property {number} b
 * @property {number} x
 * @property {number} y
 * @property {number} angle The direction of the normal from a to b.
 * @property {number} impulse
 * @property {boolean} [ground] a's body stands on b's.
 * @property {boolean} [skipped] pre_solve let them pass.
 * @property {boolean} [repeat] The same point is there from b's side too.
 */

/**
 * @typedef {{ reader: PackedReader, offset: number, count: number, unit: number, partial: boolean }} Frame
 */

const ROUGH_IMPULSE = 256;
const [GROUND, SKIPPED, REPEAT] = [1, 2, 4];

export class ContactPoints {
  /** @type {Map<number, Frame>} By step. */
  frames = new Map();
  /** @type {Map<number, number[]>} By pairKey, the steps that have a point. Filled at need. */
  stepsOfPair = new Map();
  /** @type {number[]} The steps that it still lacks. */
  unindexed = [];

  /** @param {Frames} frames Later ones. */
  extend({ data, unit }) {
    const reader = new PackedReader(data);
    const ignored = zeroFields();
    for (let before = 0; !reader.done;) {
      const { step, count, partial } = reader.frame(before);
      this.frames.set(step, { reader, offset: reader.offset, count, unit, partial });
      this.unindexed.push((before = step));
      for (let i = 0; i < count; i++) {
        reader.skip(1);
        reader.addChanges(ignored);
      }
    }
  }

  /**
   * Whether a step has the points of all bodies that were awake.
   * @param {number} step
   */
  isWhole(step) {
    return this.frames.get(step)?.partial === false;
  }

  /** @type {(step: number) => ContactPoint[]} */
  at(step) {
    const frame = this.frames.get(step);
    if (!frame) return [];
    const { reader, unit } = frame;
    const fields = zeroFields();
    let a = 0;
    reader.offset = frame.offset;
    return Array.from({ length: frame.count }, () => {
      a += reader.next();
      reader.addChanges(fields);
      const [x, y, nx, ny, b, impulse, flags] = fields;
      return {
        ...{ a, b, x: x * unit, y: y * unit, angle: Math.atan2(ny, nx) },
        impulse: floatOfBits(impulse * ROUGH_IMPULSE),
        ground: Boolean(flags & GROUND),
        skipped: Boolean(flags & SKIPPED),
        repeat: Boolean(flags & REPEAT),
      };
    });
  }

  /**
   * The latest step up to this one that has a point of a pair.
   * @param {number} key Its pairKey.
   * @param {number} step
   * @returns {number | undefined}
   */
  latestStep(key, step) {
    for (const later of this.unindexed.splice(0))
      for (const { a, b } of this.at(later)) addToGroup(this.stepsOfPair, pairKey(a, b), later);
    const steps = this.stepsOfPair.get(key) ?? [];
    return steps[floorIndex(steps, step)];
  }
}
