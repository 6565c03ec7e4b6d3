// Where each body was in each kept frame.
import { PackedReader } from "./packed.js";
import { firstIndex } from "./util.js";

/** Calls visit(step, id) for each entry, with the reader at the entry's three pose numbers. */
function eachPoseEntry(frames, reader, visit) {
  reader.offset = 0;
  for (const step of frames.steps) {
    let id = 0;
    for (let left = reader.next(); left > 0; left--) {
      id += reader.next();
      visit(step, id);
    }
  }
}

/** The entries of one body lie side by side, from `start[id]` up to `start[id + 1]`, in order of step. */
export class Tracks {
  constructor(frames) {
    const reader = new PackedReader(frames.data);
    const counts = [];
    eachPoseEntry(frames, reader, (step, id) => {
      counts[id] = (counts[id] ?? 0) + 1;
      reader.skip(3);
    });
    this.keptSteps = frames.steps;
    this.start = new Int32Array(counts.length + 1);
    for (let id = 0; id < counts.length; id++) this.start[id + 1] = this.start[id] + (counts[id] ?? 0);
    this.steps = new Float64Array(this.start[counts.length]);
    this.poses = new Float64Array(this.steps.length * 3);
    this.fill(frames, reader);
  }

  fill(frames, reader) {
    const { start, steps, poses } = this;
    const units = [frames.unit, frames.unit, frames.angle_unit];
    const next = start.slice();
    eachPoseEntry(frames, reader, (step, id) => {
      const entry = next[id]++;
      steps[entry] = step;
      for (let i = 0; i < 3; i++) {
        const before = entry > start[id] ? poses[entry * 3 - 3 + i] : 0;
        poses[entry * 3 + i] = before + reader.next() * units[i];
      }
    });
  }

  /** The body's entries in the steps from `from` to `to`, as [first, one past the last]. */
  range(id, from, to) {
    if (id + 1 >= this.start.length) return [0, 0];
    const first = firstIndex(this.start[id], this.start[id + 1], (i) => this.steps[i] >= from);
    return [first, firstIndex(first, this.start[id + 1], (i) => this.steps[i] > to)];
  }

  /** The body's pose in a step, given the pose that it had just before step `from`. */
  poseAt(id, step, from, initial) {
    const [first, end] = this.range(id, from, step);
    if (first === end) return initial;
    const at = (end - 1) * 3;
    return { x: this.poses[at], y: this.poses[at + 1], angle: this.poses[at + 2] };
  }

  /** The latest step up to this one whose poses were kept. */
  keptStep(step) {
    const kept = this.keptSteps;
    return kept[firstIndex(0, kept.length, (i) => kept[i] > step) - 1] ?? step;
  }
}
