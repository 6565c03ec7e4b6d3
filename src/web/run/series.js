// Numbers against the steps: what `world:watch` recorded, and the motion of any body.
import { roundedNumber } from "web/base/util.js";
import { bodyLabel, lifeOf } from "web/run/motion.js";
import { floatOfBits, PackedReader } from "web/run/packed.js";
/** @import { RecordData } from "web/run/data.js" */
/** @import { Motion } from "web/run/motion.js" */
/** @import { BodyState, Tracks } from "web/run/tracks.js" */

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {number} [body] The id of the body whose motion it is.
 * @property {number[]} steps Rising. It may have no value for a step in between.
 * @property {number[]} values
 * @property {(value: number) => string} format
 */

/**
 * A series made from the first `read` kept steps of a body's motion.
 * @typedef {Series & { body: number, column: string, read: number }} Derived
 */

/** @type {Record<string, { unit: keyof Tracks["units"], of: (state: BodyState) => number }>} */
export const COLUMNS = {
  x: { unit: "length", of: (state) => state.x },
  y: { unit: "length", of: (state) => state.y },
  vx: { unit: "speed", of: (state) => state.vx },
  vy: { unit: "speed", of: (state) => state.vy },
  speed: { unit: "speed", of: (state) => Math.hypot(state.vx, state.vy) },
  angle: { unit: "angle", of: (state) => state.angle },
  spin: { unit: "spin", of: (state) => state.spin },
};

/** @param {number} value */
const floatText = (value) => String(Number(value.toPrecision(6)));

export class AllSeries {
  /** @type {Map<string, Series>} */
  watched = new Map();
  /** @type {Map<string, Derived>} */
  derived = new Map();

  /** @param {Motion} motion */
  constructor(motion) {
    this.motion = motion;
  }

  /** @param {RecordData["series"]} packed Later values, as src/bind/history/series_pack.c packs them. */
  extend(packed) {
    for (const { name, body, data } of packed) {
      const series = this.watched.get(name) ?? { name, body, steps: [], values: [], format: floatText };
      const reader = new PackedReader(data);
      for (let step = 0, bits = 0; !reader.done;) {
        series.steps.push((step += reader.next()));
        series.values.push(floatOfBits((bits += reader.next())));
      }
      this.watched.set(name, series);
    }
    for (const series of this.derived.values()) this.catchUp(series);
  }

  /**
   * One of the COLUMNS of a body's motion. A watch's record is more exact than the keyframes, so it comes
   * first.
   * @param {number} body
   * @param {string} column
   * @returns {Series | undefined}
   */
  ofBody(body, column) {
    for (const series of this.watched.values())
      if (series.body === body && series.name.endsWith(`.${column}`)) return series;
    const { motion } = this;
    const span = motion.byBody.get(body)?.[0];
    if (!span) return undefined;
    const name = `${bodyLabel(span)}${motion.numberOf(span)}.${column}`;
    const format = (/** @type {number} */ value) =>
      roundedNumber(value, motion.tracks.units[COLUMNS[column].unit]);
    const series = this.derived.get(name) ?? { name, body, column, steps: [], values: [], format, read: 0 };
    this.derived.set(name, series);
    this.catchUp(series);
    return series;
  }

  /** @param {Derived} series */
  catchUp(series) {
    const { tracks, byBody } = this.motion;
    const spans = byBody.get(series.body) ?? [];
    const { first, end } = lifeOf(spans);
    for (; tracks.keptSteps[series.read] < end; series.read++) {
      const step = tracks.keptSteps[series.read];
      const state = step >= first && tracks.stateAt(series.body, step);
      if (!state) continue;
      series.steps.push(step);
      series.values.push(COLUMNS[series.column].of(state));
    }
  }
}
