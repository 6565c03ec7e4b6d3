// The points of the open contacts, in the frames that kept them.
import { PackedReader } from "./packed.js";

const NUMBERS_PER_POINT = 5;

export class ContactPoints {
  constructor(frames) {
    this.frames = frames;
    this.reader = new PackedReader(frames.data);
    this.offsets = new Map();
    for (const step of frames.steps) {
      this.offsets.set(step, this.reader.offset);
      this.reader.skip(this.reader.next() * NUMBERS_PER_POINT);
    }
  }

  /** Each is { a, b, x, y, angle }: two shape ids, and the normal's direction. Null if they were not kept. */
  at(step) {
    if (!this.offsets.has(step)) return null;
    const { reader, frames } = this;
    reader.offset = this.offsets.get(step);
    let last = { a: 0, b: 0, x: 0, y: 0, angle: 0 };
    return Array.from({ length: reader.next() }, () => {
      last = {
        a: last.a + reader.next(),
        b: last.b + reader.next(),
        x: last.x + reader.next() * frames.unit,
        y: last.y + reader.next() * frames.unit,
        angle: last.angle + reader.next() * frames.angle_unit,
      };
      return last;
    });
  }
}
