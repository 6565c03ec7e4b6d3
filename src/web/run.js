// All that the page knows of one world. Its data is parsed only when the world is chosen.
import { byId } from "./dom.js";
import { Log } from "./log.js";
import { Misses } from "./misses.js";
import { Motion } from "./motion.js";
import { ContactPoints } from "./points.js";
import { Verdicts } from "./verdicts.js";

export const readJson = (id) => JSON.parse(byId(id)?.textContent ?? "null");

/** Worlds count from 1. */
export function loadRun(number) {
  const data = readJson(`world-${number}`);
  const ghost = readJson(`ghost-${number}`);
  data.sides.forEach((side, index) => (side.index = index + 1));
  return {
    number,
    data,
    motion: new Motion(data),
    ghost: ghost && new Motion(ghost),
    log: new Log(data.log),
    misses: new Misses(data.overlaps, data.passes),
    points: new ContactPoints(data.points),
    verdicts: new Verdicts(data),
  };
}
