// The world, step and selection on show, kept in the URL's fragment: #step=31&world=2&shapes=3,7
import { loadRun } from "./run.js";
import { seek, selectShapes, state, update, watch } from "./state.js";
import { clamp } from "./util.js";

/** Browsers limit how often the address may change. */
const FRAGMENT_DELAY = 150;

/** It selects `shapes`, or else a shape of each of `bodies`. */
export function goTo({ world, step, shapes, bodies = [] }) {
  if (world !== state.run?.number) update({ run: loadRun(world), camera: null });
  seek(step);
  selectShapes(shapes ?? bodies.map((body) => state.run.motion.byBody.get(body)?.[0].shape));
}

/** The place that the fragment names. Without one, it is where the page was written to open. */
function placeInFragment(index) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const integer = (name) => (/^\d+$/.test(fields.get(name)) ? Number(fields.get(name)) : undefined);
  const world = clamp(integer("world") ?? index.world, 1, index.worlds.length);
  if (integer("step") === undefined && world === index.world) return index;
  const shapes = new Set(fields.get("shapes")?.split(",").map(Number));
  return { world, step: integer("step") ?? 0, shapes: [...shapes].slice(0, 2) };
}

function writeFragment(index) {
  const world = index.worlds.length > 1 ? `&world=${state.run.number}` : "";
  const shapes = state.selection.length > 0 ? `&shapes=${state.selection}` : "";
  history.replaceState(null, "", `#step=${state.step}${world}${shapes}`);
}

export function startPlace(index) {
  let timer;
  watch(["step", "selection"], () => {
    clearTimeout(timer);
    timer = setTimeout(writeFragment, FRAGMENT_DELAY, index);
  });
  addEventListener("hashchange", () => goTo(placeInFragment(index)));
  goTo(placeInFragment(index));
}
