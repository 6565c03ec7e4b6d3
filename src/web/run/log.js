// The contact log, as src/bind/history/log_pack.c packs it. Records are unpacked only when asked for.
import { firstIndex, floorIndex, pairKey, withRoom } from "web/base/util.js";
import { floatOfBits, PackedReader } from "web/run/packed.js";
/** @import { Outcome, Pushes } from "web/run/data.js" */

/** @typedef {Outcome & { step: number, a: number, b: number }} Logged `a` and `b` are shape ids. */
/** @typedef {Logged & { kind: "begin" } & Impact} Begin */
/** @typedef {Record<"x" | "y" | "angle" | "speed" | "impulse", number>} Impact */
/** @typedef {Logged & { kind: "separate", reason: string }} Separate */

/** @type {Pushes[]} */
const PUSHES = ["none", "a", "b", "both"];
const REASONS = ["moved", "destroyed", "filtered"];
const NUMBERS_PER_BEGIN = 6;
const ROUGH_BITS = 4;

export class Log {
  count = 0;
  steps = new Uint32Array(0);
  flags = new Uint8Array(0);
  a = new Uint32Array(0);
  b = new Uint32Array(0);
  offsets = new Uint32Array(0);
  /** @type {PackedReader[]} */
  readers = [];
  /** @type {number[]} The index of each reader's first record. */
  firsts = [];
  /** The pairs in contact after the first `count` records. */
  open = { count: 0, pairs: /** @type {Set<number>} */ (new Set()) };

  /** @param {{ count: number, data: string }} packed Later records. */
  extend({ count, data }) {
    if (count === 0) return;
    const reader = new PackedReader(data);
    const first = this.count;
    this.count += count;
    this.readers.push(reader);
    this.firsts.push(first);
    this.flags = withRoom(this.flags, this.count);
    for (const column of /** @type {const} */ (["steps", "a", "b", "offsets"]))
      this[column] = withRoom(this[column], this.count);
    for (let i = first, step = 0, a = 0; i < this.count; i++) {
      this.steps[i] = step += reader.next();
      this.flags[i] = reader.next();
      this.a[i] = a += reader.next();
      this.b[i] = a + reader.next();
      this.offsets[i] = reader.offset;
      if (this.isBegin(i)) reader.skip(NUMBERS_PER_BEGIN);
    }
  }

  /** @param {number} index */
  isBegin(index) {
    return (this.flags[index] & 1) === 0;
  }

  /** @type {(index: number) => Logged} */
  logged(index) {
    const flags = this.flags[index];
    const [step, a, b] = [this.steps[index], this.a[index], this.b[index]];
    return { step, a, b, notify: Boolean(flags & 2), pushes: PUSHES[(flags >> 2) & 3] };
  }

  /**
   * `angle` is the direction of the normal.
   * @type {(index: number) => Begin}
   */
  begin(index) {
    const reader = this.readers[floorIndex(this.firsts, index)];
    reader.offset = this.offsets[index];
    const [x, y] = [floatOfBits(reader.next()), floatOfBits(reader.next())];
    const [nx, ny] = [reader.next(), reader.next()];
    const [speed, impulse] = [reader.next(), reader.next()].map((bits) => floatOfBits(bits << ROUGH_BITS));
    const angle = Math.atan2(ny, nx);
    return { ...this.logged(index), kind: "begin", x, y, angle, speed, impulse };
  }

  /** @type {(index: number) => Begin | Separate} */
  get(index) {
    if (this.isBegin(index)) return this.begin(index);
    return { ...this.logged(index), kind: "separate", reason: REASONS[this.flags[index] >> 4] };
  }

  /**
   * The index of the first record in or after a step.
   * @param {number} step
   */
  indexAt(step) {
    return firstIndex(0, this.count, (i) => this.steps[i] >= step);
  }

  /**
   * The begins in the steps from `from` to `to`.
   * @param {number} from
   * @param {number} to
   */
  begins(from, to) {
    const found = [];
    for (let i = this.indexAt(from), end = this.indexAt(to + 1); i < end; i++)
      if (this.isBegin(i)) found.push(this.begin(i));
    return found;
  }

  /**
   * The latest contact of two shapes that began up to a step, and its end if that has come.
   * @param {number} a
   * @param {number} b
   * @param {number} step
   */
  latestContact(a, b, step) {
    let separate;
    for (let i = this.indexAt(step + 1) - 1; i >= 0; i--) {
      if (!((this.a[i] === a && this.b[i] === b) || (this.a[i] === b && this.b[i] === a))) continue;
      const record = this.get(i);
      if (record.kind === "begin") return { begin: record, separate };
      separate = record;
    }
    return undefined;
  }

  /**
   * The pairKey of each contact that is open after a step. The set changes at the next call.
   * @param {number} step
   */
  openAt(step) {
    const { open } = this;
    const end = this.indexAt(step + 1);
    while (open.count !== end) {
      const forwards = open.count < end;
      const i = forwards ? open.count++ : --open.count;
      open.pairs[this.isBegin(i) === forwards ? "add" : "delete"](pairKey(this.a[i], this.b[i]));
    }
    return open.pairs;
  }

  /**
   * Searchable words for a record, apart from its names and step. Records with equal flags share them.
   * @param {number} index
   */
  words(index) {
    const record = this.get(index);
    const kind = record.kind === "begin" ? "begin" : `separate ${record.reason}`;
    return `${kind} ${record.notify ? "" : "silent "}${record.pushes === "none" ? "no push" : "solid"}`;
  }
}
