// Each body's keyframes. From one to the next it goes on at a constant velocity, which is none if it sleeps.
import { firstIndex, floorIndex, withRoom } from "web/base/util.js";
import { floatOfBits, PackedReader, zeroFields } from "web/run/packed.js";
/** @import { Frames } from "web/run/data.js" */

/** @typedef {Record<"x" | "y" | "angle" | "vx" | "vy" | "spin" | "mass", number>} BodyState */

/** A keyframe is its step, and then the fields of a BodyState in order. */
const SIZE = 8;
const ANGLE_UNIT = 1 / 2048;
const FINER_VELOCITY = 512;
const FINER_SPIN = 64;

export class Tracks {
  /** @type {number[]} The steps whose motion was kept. */
  keptSteps = [];
  /** @type {number[][]} By body id, where its keyframes start in `numbers`. */
  byBody = [];
  numbers = new Float64Array(0);
  length = 0;
  /** What each quantity has been rounded to. */
  units = { length: 1, angle: ANGLE_UNIT, speed: 1, spin: 1 };

  /** @param {number} hz */
  constructor(hz) {
    this.hz = hz;
    this.units.spin = (ANGLE_UNIT / FINER_SPIN) * hz;
  }

  /** @param {Frames} frames Later ones. */
  extend({ data, entries, unit }) {
    const { byBody, units } = this;
    Object.assign(units, { length: unit, speed: (unit / FINER_VELOCITY) * this.hz });
    const numbers = (this.numbers = withRoom(this.numbers, this.length + entries * SIZE));
    const scales = [unit, unit, units.angle, units.speed, units.speed, units.spin];
    const reader = new PackedReader(data);
    /** @type {number[][]} */
    const latest = [];
    for (let frame = { step: 0, count: 0 }; !reader.done; this.keptSteps.push(frame.step)) {
      frame = reader.frame(frame.step);
      for (let id = 0, left = frame.count; left > 0; left--, this.length += SIZE) {
        id += reader.next();
        const fields = (latest[id] ??= zeroFields());
        reader.addChanges(fields);
        (byBody[id] ??= []).push(this.length);
        numbers[this.length] = frame.step;
        for (let i = 0; i < scales.length; i++) numbers[this.length + 1 + i] = fields[i] * scales[i];
        numbers[this.length + 7] = floatOfBits(fields[6]);
      }
    }
  }

  /**
   * The latest step up to this one whose motion was kept, or -1.
   * @param {number} step
   */
  keptStep(step) {
    return this.keptSteps[floorIndex(this.keptSteps, step)] ?? -1;
  }

  /**
   * A body's state in a step that was kept, if it has had a keyframe by then.
   * @param {number} body
   * @param {number} step
   * @returns {BodyState | undefined}
   */
  stateAt(body, step) {
    const { numbers } = this;
    const starts = this.byBody[body] ?? [];
    const at = starts[firstIndex(0, starts.length, (i) => numbers[starts[i]] > step) - 1];
    if (at === undefined) return undefined;
    const seconds = (step - numbers[at]) / this.hz;
    const [vx, vy, spin] = [numbers[at + 4], numbers[at + 5], numbers[at + 6]];
    const [x, y] = [numbers[at + 1] + vx * seconds, numbers[at + 2] + vy * seconds];
    return { x, y, angle: numbers[at + 3] + spin * seconds, vx, vy, spin, mass: numbers[at + 7] };
  }

  /**
   * The steps of a body's keyframes.
   * @param {number} body
   */
  stepsOf(body) {
    return (this.byBody[body] ?? []).map((at) => this.numbers[at]);
  }
}
