// What the live page has besides a replay's: a bar of actions, the script's output, and the server's messages.
import { byId, element, fill } from "web/base/dom.js";
import { showTitle } from "web/controls/heading.js";
import { atPresent, playOnAfter } from "web/play/clock.js";
import { send } from "web/play/server.js";
import { onStatus, status } from "web/play/status.js";
import { partingOf } from "web/run/parting.js";
import { state, update, watch } from "web/state/state.js";

/** "Watch again" starts this long before the runs part. */
const LEAD_SECONDS = 0.5;

/** @type {(id: string, node: HTMLElement) => HTMLElement} */
const withId = (id, node) => Object.assign(node, { id });

/** @type {(id: string, label: string, title: string, onclick: () => void) => HTMLElement} */
const button = (id, label, title, onclick) => Object.assign(element("button", label), { id, title, onclick });

function watchAgain() {
  const { run, ghost } = state;
  const parting = (ghost && partingOf(run.motion, ghost.motion)?.step) ?? 0;
  update({ step: Math.max(0, parting - Math.ceil(LEAD_SECONDS * run.hz)), playing: true });
}

function build() {
  const actions = element(
    "span.actions",
    button("again", "Watch again", "Play from where this run and its ghost part", watchAgain),
    button("take-over", "Take over", "Drop what follows, and play on from this step (Enter)", () =>
      playOnAfter("rewind", state.step),
    ),
    button("restart", "Restart", "Start again with no input", () => playOnAfter("restart")),
    button("save", "Save as test", "Write the input, a spec and its golden log beside the script", () =>
      send("save"),
    ),
  );
  const keys = Object.assign(element("span"), {
    id: "game-keys",
    role: "group",
    ariaLabel: "The game's keys",
  });
  byId("player").prepend(
    withId("game-bar", element("div", withId("game-state", element("b")), keys, actions)),
  );
  byId("tools").before(Object.assign(element("div"), { id: "game-notices", role: "status" }));
  const mod = element(
    "p",
    element("span.hint", "The matrix has changes."),
    button("save-mod", "Save mod", "Write them as a mod beside the script", () => send("save_mod")),
    button("unmod", "Undo all", "Go back to the filters as they were", () => send("unmod")),
  );
  const output = Object.assign(element("pre"), {
    id: "output",
    hidden: true,
    ariaLabel: "What the script prints",
  });
  const section = element("section", withId("params", element("ul")), withId("mod", mod), output);
  byId("pair").before(Object.assign(section, { id: "game", ariaLabel: "Game" }));
}

function stateWords() {
  if (status.catching_up) return "Running again…";
  if (!state.run) return "No world";
  if (!atPresent()) return "Looking back";
  if (status.ended) return "Ended";
  return state.playing ? "Live" : "Paused";
}

function renderState() {
  const words = stateWords();
  if (byId("game-state").dataset.state === words) return;
  byId("game-state").textContent = byId("game-state").dataset.state = words;
  byId("take-over", HTMLButtonElement).disabled = !state.run || atPresent();
}

/** @param {string | undefined} message */
export function showMessage(message) {
  byId("message").hidden = !message;
  if (byId("message").textContent !== message) byId("message").textContent = message ?? "";
}

function renderStatus() {
  const empty = !state.run && !status.catching_up;
  showTitle({ script: status.script }, "carom play");
  showMessage(status.message ?? (empty ? "The script made no world." : undefined));
  const notices = [...status.notes, status.notice ?? ""].filter(Boolean);
  if (notices.join("") !== byId("game-notices").textContent)
    fill(byId("game-notices"), ...notices.map((notice) => element("p.notice", notice)));
  byId("mod").hidden = !status.modded;
  renderState();
}

/**
 * It keeps to the end of the text, unless the reader has scrolled up.
 * @param {string} text
 */
export function showOutput(text) {
  const box = byId("output");
  const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 4;
  Object.assign(box, { textContent: text, hidden: !text });
  if (atEnd) box.scrollTop = box.scrollHeight;
}

/** @param {Event} event */
function changePair({ target }) {
  if (target instanceof HTMLTableCellElement && target.tagName === "TD")
    send(
      "pair",
      /** @type {HTMLTableRowElement} */ (target.parentElement).sectionRowIndex + 1,
      target.cellIndex,
    );
}

export function startPanel() {
  build();
  onStatus(renderStatus);
  watch(["step", "playing", "extent"], renderState);
  watch(["ghost"], () => (byId("again").hidden = !state.ghost));
  byId("matrix").addEventListener("click", changePair, { capture: true });
  byId("matrix").addEventListener("keydown", (event) => event.key === "Enter" && changePair(event), {
    capture: true,
  });
}
