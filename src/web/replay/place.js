// The world, step and selection on show, kept in the URL's fragment: #step=31&world=2&shapes=3,7
import { index, reopen, showWorld } from "web/replay/worlds.js";
import { seek, selectShapes, state, watch } from "web/state/state.js";

/** Browsers limit how often the address may change: Safari to 100 times in 30 seconds. */
const FRAGMENT_INTERVAL = 320;
let timer = 0;

/**
 * Without a place in it, the page goes to where it was written to open.
 * @param {string} address Not `location`, which may have been written again before its change was announced.
 */
function followFragment(address) {
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const [world, step] = ["world", "step"].map((name) => Number(fields.get(name)?.match(/^\d+$/)?.[0]));
  const known = index.worlds.some(({ number }) => number === world);
  if (Number.isNaN(step) && (!known || world === index.world)) return reopen();
  showWorld(known ? world : index.world);
  seek(step || 0);
  selectShapes([...new Set(fields.get("shapes")?.split(",").map(Number))].slice(0, 2));
}

function writeFragment() {
  timer = 0;
  const world = index.worlds.length > 1 ? `&world=${state.run.number}` : "";
  const shapes = state.selection.length > 0 ? `&shapes=${state.selection}` : "";
  history.replaceState(null, "", `#step=${state.step}${world}${shapes}`);
}

export function startPlace() {
  watch(["step", "selection"], () => (timer ||= setTimeout(writeFragment, FRAGMENT_INTERVAL)));
  addEventListener("hashchange", (event) => followFragment(event.newURL));
  followFragment(location.href);
}
