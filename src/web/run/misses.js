// The pairs that came together and made no contact. They can be listed and searched as the log can.
import { pairKey } from "web/base/util.js";
/** @import { FiltersData, Overlap, PassKind } from "web/run/data.js" */

/** @typedef {{ kind: "filtered", a: number, b: number, step: number, to: number }} Filtered */
/** @typedef {{ kind: PassKind, a: number, b: number, step: number, where?: string }} Pass */

/** For each kind of pass: its detail in the list, and what let the pair through. */
export const PASS_KINDS = {
  accept: { detail: "by accept", cause: "the accept handler" },
  one_way: { detail: "one-way", cause: "a one-way side" },
  held: { detail: "held verdict", cause: "the verdict held from their first touch" },
};
const KINDS = ["filtered", ...Object.keys(PASS_KINDS)];

export class Misses {
  count = 0;
  /** @type {Filtered[]} */
  overlaps = [];
  /** @type {Map<number, Filtered>} By pairKey. */
  latestOverlaps = new Map();
  /** @type {Pass[]} */
  passes = [];
  /** @type {(Filtered | Pass)[]} In order of step. The four lists below are its columns. */
  records = [];
  /** @type {number[]} */ steps = [];
  /** @type {number[]} */ flags = [];
  /** @type {number[]} */ a = [];
  /** @type {number[]} */ b = [];

  /**
   * @param {Overlap[]} overlaps Those of later steps.
   * @param {number} stepBefore An overlap that lasted until this step and is there in the next goes on.
   * @param {FiltersData["passes"]} [passes] Those up to `stepBefore` are known already.
   */
  extend(overlaps, stepBefore, passes = []) {
    for (const { a, b, from, to } of overlaps) {
      const latest = this.latestOverlaps.get(pairKey(a, b));
      if (latest?.to === stepBefore && from === stepBefore + 1) latest.to = to;
      else this.addOverlap({ kind: "filtered", a, b, step: from, to });
    }
    for (const { by, ...pass } of passes) if (pass.step > stepBefore) this.passes.push({ ...pass, kind: by });
    if (this.count === this.overlaps.length + this.passes.length) return;
    this.records = [...this.overlaps, ...this.passes].sort((p, q) => p.step - q.step);
    this.count = this.records.length;
    this.steps = this.records.map((record) => record.step);
    this.flags = this.records.map((record) => KINDS.indexOf(record.kind));
    this.a = this.records.map((record) => record.a);
    this.b = this.records.map((record) => record.b);
  }

  /** @param {Filtered} overlap */
  addOverlap(overlap) {
    this.overlaps.push(overlap);
    this.latestOverlaps.set(pairKey(overlap.a, overlap.b), overlap);
  }

  /** @param {number} index */
  get(index) {
    return this.records[index];
  }

  /** @param {number} index */
  words(index) {
    const { kind } = this.records[index];
    return kind === "filtered" ? kind : `passed ${PASS_KINDS[kind].detail}`;
  }

  /**
   * The filtered pairs that overlap in a step.
   * @param {number} step
   */
  overlapsAt(step) {
    return this.overlaps.filter((overlap) => overlap.step <= step && step <= overlap.to);
  }

  /**
   * The latest record of two shapes, up to a step.
   * @param {number} a
   * @param {number} b
   * @param {number} step
   */
  latest(a, b, step) {
    return this.records.findLast(
      (record) => record.step <= step && pairKey(record.a, record.b) === pairKey(a, b),
    );
  }
}
