// The keyboard. One table gives both the bindings and the help.
import { fitRun, panBy, zoomBy } from "./camera.js";
import { byId, element } from "./dom.js";
import { jumpToNextRecord } from "./records.js";
import { seek, selectShapes, state, update } from "./state.js";
import { toggleShown, ZOOM_STEP } from "./tools.js";
import { shiftSpeed, togglePlaying } from "./transport.js";

const PAN_STEP = 60;
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };
const SAME_KEYS = { "=": "+", _: "-" };

const stepBy = (direction) => (event) => seek(state.step + direction * (event.shiftKey ? 10 : 1));
const showHelp = () => byId("help").showModal();

function focusSearch() {
  if (state.tab === "matrix") update({ tab: "events" });
  queueMicrotask(() => byId("search").select());
}

const BINDINGS = {
  "Play or pause": { " ": togglePlaying },
  "One step; ten with Shift": { ArrowLeft: stepBy(-1), ArrowRight: stepBy(1) },
  "Previous or next listed event": { "[": () => jumpToNextRecord(-1), "]": () => jumpToNextRecord(1) },
  "First or last step": { Home: () => seek(0), End: () => seek(Infinity) },
  "Slower or faster": { ",": () => shiftSpeed(-1), ".": () => shiftSpeed(1) },
  Pan: {
    W: () => panBy(0, PAN_STEP),
    A: () => panBy(PAN_STEP, 0),
    S: () => panBy(0, -PAN_STEP),
    D: () => panBy(-PAN_STEP, 0),
  },
  "Zoom, or fit the run": { "+": () => zoomBy(ZOOM_STEP), "-": () => zoomBy(1 / ZOOM_STEP), F: fitRun },
  "Names, contacts, filtered overlaps, trails, ghost": {
    N: () => toggleShown("names"),
    C: () => toggleShown("contacts"),
    O: () => toggleShown("filtered"),
    T: () => toggleShown("trails"),
    G: () => toggleShown("ghost"),
  },
  Search: { "/": focusSearch },
  "Clear the selection": { Escape: () => selectShapes([]) },
  "This help": { "?": showHelp },
};
const KEY_ACTIONS = new Map(Object.values(BINDINGS).flatMap(Object.entries));

function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
  if (event.target === byId("search")) {
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
    return;
  }
  const action = KEY_ACTIONS.get(
    SAME_KEYS[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key),
  );
  if (!action) return;
  event.preventDefault();
  action(event);
}

export function startKeys() {
  document.addEventListener("keydown", pressKey);
  byId("show-help").onclick = showHelp;
  for (const [words, keys] of Object.entries(BINDINGS)) {
    const caps = Object.keys(keys).map((key) => element("kbd", KEY_NAMES[key] ?? key));
    byId("keys").append(element("dt", ...caps), element("dd", words));
  }
}
