// The keyboard. One table gives both the bindings and the help.
import { byId, element } from "web/base/dom.js";
import { toggleShown, ZOOM_STEP } from "web/controls/tools.js";
import { shiftSpeed, togglePlaying } from "web/controls/transport.js";
import { jumpToNextRecord } from "web/panel/records.js";
import { fitRun, panBy, toggleFollowing, zoomBy } from "web/state/camera.js";
import { seek, selectShapes, state, update } from "web/state/state.js";

const PAN_STEP = 60;
/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };
/** @type {Record<string, string>} */
const SAME_KEYS = { "=": "+", _: "-" };

/** @type {(direction: number) => (event: KeyboardEvent) => void} */
const stepBy = (direction) => (event) => seek(state.step + direction * (event.shiftKey ? 10 : 1));
const showHelp = () => byId("help", HTMLDialogElement).showModal();

function focusSearch() {
  if (state.tab === "matrix") update({ tab: "events" });
  queueMicrotask(() => byId("search", HTMLInputElement).select());
}

/** @type {Record<string, Record<string, (event: KeyboardEvent) => void>>} */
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
  "Follow the selected body, or stop": { L: toggleFollowing },
  "Names, contacts, filtered overlaps, trails, ghost, charts": {
    N: () => toggleShown("names"),
    C: () => toggleShown("contacts"),
    O: () => toggleShown("filtered"),
    T: () => toggleShown("trails"),
    G: () => toggleShown("ghost"),
    M: () => toggleShown("charts"),
  },
  Search: { "/": focusSearch },
  "Clear the selection": { Escape: () => selectShapes([]) },
  "This help": { "?": showHelp },
};
const KEY_ACTIONS = new Map(Object.values(BINDINGS).flatMap((keys) => Object.entries(keys)));

/**
 * Many layouts type punctuation with AltGr, which Windows reports as Ctrl and Alt, or with Option.
 * @param {KeyboardEvent} event
 */
function isBrowserShortcut({ key, ctrlKey, altKey, metaKey }) {
  return metaKey || (altKey ? !/^[^\p{L}\s]$/u.test(key) : ctrlKey);
}

/**
 * Whether the focused control has its own use for a key.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, key }) {
  if (!(target instanceof Element) || target === byId("scrubber")) return false;
  if (target.matches("input:not([type=checkbox]), textarea")) return true;
  if (target.matches("select")) return /^( |Arrow.*|Home|End)$/.test(key);
  return key === " " && target.matches("button, input, summary");
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { key } = event;
  if (event.target === byId("search") && (key === "Enter" || key === "Escape")) return byId("search").blur();
  if (isBrowserShortcut(event) || belongsToControl(event) || document.querySelector("dialog[open]")) return;
  const action = state.run && KEY_ACTIONS.get(SAME_KEYS[key] ?? (key.length === 1 ? key.toUpperCase() : key));
  if (!action) return;
  event.preventDefault();
  action(event);
}

/**
 * A button that was clicked gives up the focus, so that Space still plays for someone who uses the mouse.
 * @param {MouseEvent} event
 */
function releaseFocus({ target, detail }) {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
}

export function startKeys() {
  document.addEventListener("keydown", pressKey);
  document.addEventListener("click", releaseFocus, { capture: true });
  byId("show-help").onclick = showHelp;
  for (const [words, keys] of Object.entries(BINDINGS)) {
    const caps = Object.keys(keys).map((key) => element("kbd", KEY_NAMES[key] ?? key));
    byId("keys").append(element("dt", ...caps), element("dd", words));
  }
}
