// The pairs that came together and made no contact. It can be listed and searched as the log can.

/** Each kind: its word and detail in the list, and who let the pair pass. */
export const MISS_KINDS = {
  filtered: { word: "filtered" },
  accept: { word: "passed", detail: "by accept", cause: "the accept handler" },
  one_way: { word: "passed", detail: "one-way", cause: "a one-way side" },
  held: { word: "passed", detail: "held verdict", cause: "the verdict held from their first touch" },
};

export class Misses {
  constructor(overlaps, passes) {
    this.records = [
      ...overlaps.map(({ a, b, from, to }) => ({ kind: "filtered", a, b, step: from, to })),
      ...passes.map(({ a, b, step, by, where }) => ({ kind: by, a, b, step, where })),
    ].sort((p, q) => p.step - q.step);
    this.count = this.records.length;
    this.steps = this.records.map((record) => record.step);
    this.flags = this.records.map((record) => Object.keys(MISS_KINDS).indexOf(record.kind));
    this.a = this.records.map((record) => record.a);
    this.b = this.records.map((record) => record.b);
  }

  get(index) {
    return this.records[index];
  }

  words(index) {
    const { word, detail = "" } = MISS_KINDS[this.records[index].kind];
    return `${word} ${detail}`;
  }

  /** The filtered pairs that overlap in a step. */
  overlapsAt(step) {
    return this.records.filter((record) => record.step <= step && step <= record.to);
  }

  /** The latest record of two shapes, up to a step. */
  latest(a, b, step) {
    const between = (record) => (record.a === a && record.b === b) || (record.a === b && record.b === a);
    return this.records.findLast((record) => record.step <= step && between(record));
  }
}
