// A replay's worlds. Each one's data is parsed only when it is chosen, and each remembers where it was left.
import { byId } from "web/base/dom.js";
import { showBanner } from "web/replay/banner.js";
import { openingOf } from "web/replay/opening.js";
import { Motion } from "web/run/motion.js";
import { Run } from "web/run/run.js";
import { seek, selectShapes, showRun, state, update } from "web/state/state.js";
/** @import { Opening } from "web/replay/opening.js" */
/** @import { Index } from "web/run/data.js" */
/** @import { State } from "web/state/state.js" */

/** @param {string} id */
const readJson = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** @type {Index} */
export const index = readJson("index");

/** @type {Map<number, Pick<State, "step" | "selection" | "camera" | "followed">>} */
const left = new Map();
/** @type {Opening | undefined} It is known once its world has been read. */
let opening;

/** @param {number} number */
function load(number) {
  const run = new Run(readJson(`world-${number}`), number);
  const data = readJson(`ghost-${number}`);
  const ghost = data ? new Motion(data) : undefined;
  if (number === index.world) opening ??= openingOf(index, run, ghost);
  showRun(run, ghost && { motion: ghost, label: "without the mod" });
}

/** A diff whose scene shows no difference opens on a cell of the matrix that the mod changed. */
function showChangedCell() {
  const [changed] = state.run.verdicts.eraAt(state.step).modded;
  if (changed) update({ tab: "matrix", cell: { row: changed[0] - 1, column: changed[1] - 1 } });
}

/** Goes to where the page was written to open. */
export function reopen() {
  showWorld(index.world);
  seek(opening?.step ?? 0);
  selectShapes(opening?.shapes ?? []);
  if (index.diff && index.diff.step === undefined && !opening?.note) showChangedCell();
}

/** @param {number} number */
export function showWorld(number) {
  if (state.run?.number === number) return;
  const { step, selection, camera, followed } = state;
  if (state.run) left.set(state.run.number, { step, selection, camera, followed });
  load(number);
  const opens = number === index.world;
  const place = left.get(number);
  update({ camera: place?.camera ?? null, followed: place?.followed ?? null, cell: null });
  update({ bounds: (opens && index.chart) || null });
  seek(place?.step ?? (opens ? (opening?.step ?? 0) : 0));
  selectShapes(place?.selection ?? (opens ? (opening?.shapes ?? []) : []));
  byId("world", HTMLSelectElement).value = String(number);
  showBanner(index, opening?.note, reopen);
}

export function startWorlds() {
  const chooser = byId("world", HTMLSelectElement);
  for (const { number, name } of index.worlds)
    chooser.add(new Option(`world ${number}${name ? `: ${name}` : ""}`, String(number)));
  chooser.hidden = index.worlds.length < 2 && index.world === 1;
  chooser.onchange = () => showWorld(Number(chooser.value));
}
