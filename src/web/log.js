// The contact log, as src/bind/history/log_pack.c packs it. Records are unpacked only when asked for.
import { floatOfBits, PackedReader } from "./packed.js";
import { firstIndex } from "./util.js";

const KINDS = ["begin", "separate"];
const PUSHES = ["none", "a", "b", "both"];
const REASONS = ["moved", "destroyed", "filtered"];
const NUMBERS_PER_BEGIN = 5;
const ROUGH_BITS = 4;

/** What a record's flags say. */
function traitsOf(flags) {
  const kind = KINDS[flags & 1];
  const reason = kind === "separate" ? REASONS[flags >> 4] : undefined;
  return { kind, notify: Boolean(flags & 2), pushes: PUSHES[(flags >> 2) & 3], reason };
}

export class Log {
  constructor({ count, data }) {
    this.count = count;
    this.reader = new PackedReader(data);
    this.steps = new Float64Array(count);
    this.flags = new Uint8Array(count);
    this.a = new Uint32Array(count);
    this.b = new Uint32Array(count);
    this.offsets = new Uint32Array(count);
    for (let i = 0, step = 0, a = 0; i < count; i++) {
      this.steps[i] = step += this.reader.next();
      this.flags[i] = this.reader.next();
      this.a[i] = a += this.reader.next();
      this.b[i] = a + this.reader.next();
      this.offsets[i] = this.reader.offset;
      if (this.isBegin(i)) this.reader.skip(NUMBERS_PER_BEGIN);
    }
  }

  isBegin(index) {
    return KINDS[this.flags[index] & 1] === "begin";
  }

  /** `a` and `b` are shape ids. A begin also has x, y, angle (the normal's direction), speed and impulse. */
  get(index) {
    const record = { step: this.steps[index], a: this.a[index], b: this.b[index] };
    if (this.isBegin(index)) {
      const { reader } = this;
      reader.offset = this.offsets[index];
      for (const field of ["x", "y"]) record[field] = floatOfBits(reader.next());
      for (const field of ["angle", "speed", "impulse"])
        record[field] = floatOfBits(reader.next() << ROUGH_BITS);
    }
    return Object.assign(record, traitsOf(this.flags[index]));
  }

  /** The index of the first record in or after a step. */
  indexAt(step) {
    return firstIndex(0, this.count, (i) => this.steps[i] >= step);
  }

  /** The begins in the steps from `from` to `to`. */
  begins(from, to) {
    const found = [];
    for (let i = this.indexAt(from); this.steps[i] <= to; i++) if (this.isBegin(i)) found.push(this.get(i));
    return found;
  }

  /** The latest record of two shapes, or their latest begin, up to a step. */
  latest(a, b, step, onlyBegins = false) {
    for (let i = this.indexAt(step + 1) - 1; i >= 0; i--) {
      if (onlyBegins && !this.isBegin(i)) continue;
      if ((this.a[i] === a && this.b[i] === b) || (this.a[i] === b && this.b[i] === a)) return this.get(i);
    }
    return null;
  }

  /** Searchable words for a record, apart from its names and step. Records with equal flags share them. */
  words(index) {
    const { kind, notify, pushes, reason } = traitsOf(this.flags[index]);
    return `${kind} ${reason ?? ""} ${notify ? "" : "silent"} ${pushes === "none" ? "no push" : "solid"}`;
  }
}
