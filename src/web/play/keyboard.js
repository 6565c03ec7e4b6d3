// Gives the keyboard to the game while it runs, and leaves it to the page otherwise.
import { byId, element, fill } from "web/base/dom.js";
import { atPresent, isRunning, playOnAfter, stepAhead } from "web/play/clock.js";
import { keyName } from "web/play/key_names.js";
import { send } from "web/play/server.js";
import { onStatus, status } from "web/play/status.js";
import { state, update } from "web/state/state.js";

/** The browser has its own use for these, and keeps it unless the script reads them. */
const BROWSER_KEYS = /^(tab|f\d+|[lr](ctrl|alt|gui))$/;
/** @type {Record<string, string>} */
const SYMBOLS = { left: "←", right: "→", up: "↑", down: "↓" };

/** @type {Map<string, string>} The names of the keys that are down, by their `code`. */
const held = new Map();

/** @param {string[]} names */
const isRead = (...names) => names.some((name) => status.keys.includes(name));

/** @type {(event: KeyboardEvent, name: string) => boolean} */
function isForBrowser({ ctrlKey, altKey, metaKey }, name) {
  const modifiers = Object.entries({ ctrl: ctrlKey, alt: altKey, gui: metaKey });
  return (
    modifiers.some(([which, down]) => down && !isRead(`l${which}`, `r${which}`)) ||
    (BROWSER_KEYS.test(name) && !isRead(name))
  );
}

/** @param {KeyboardEvent} event */
function pressForGame(event) {
  const name = keyName(event);
  if (!name || isForBrowser(event, name)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (name === "escape" && !isRead(name)) return update({ playing: false });
  // A key that repeats may be the Space that has just set the game going.
  if (held.has(event.code) || (event.repeat && name === "space")) return;
  held.set(event.code, name);
  send("key", name, true);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const target = /** @type {Element} */ (event.target);
  const typing = target.matches("input:not([type=range], [type=checkbox]), dialog *");
  if (!state.run || typing) return;
  if (isRunning()) return pressForGame(event);
  if (held.has(event.code)) return event.stopImmediatePropagation();
  if (event.ctrlKey || event.altKey || event.metaKey || target.matches("input:not(#scrubber), select, td"))
    return;
  if (event.key === "ArrowRight") stepAhead(event, event.shiftKey ? 10 : 1);
  if (event.key === "Enter" && !atPresent() && !target.matches("button")) playOnAfter("rewind", state.step);
}

/** @param {string} code */
function release(code) {
  const name = held.get(code);
  if (held.delete(code)) send("key", name, false);
}

/**
 * While the game runs it is down for as long as it is pressed. While it is paused, each click turns it over.
 * @param {string} name
 */
function keyButton(name) {
  const button = element("button", SYMBOLS[name] ?? name);
  button.dataset.key = button.ariaLabel = name;
  button.onpointerdown = (event) => {
    if (!isRunning()) return;
    button.setPointerCapture(event.pointerId);
    held.set(name, name);
    send("key", name, true);
  };
  button.onlostpointercapture = () => release(name);
  button.onclick = () => isRunning() || send("key", name, !status.held.includes(name));
  return button;
}

/** @param {string[]} before The keys that had buttons. */
function renderButtons(before) {
  const box = byId("game-keys");
  const names = new Set(
    [...Object.keys(SYMBOLS), ...status.keys].filter((name) => isRead(name) && name !== "pointer"),
  );
  if (before.join(" ") !== status.keys.join(" ")) fill(box, ...[...names].map(keyButton));
  for (const button of box.querySelectorAll("button"))
    button.ariaPressed = String(status.held.includes(button.dataset.key ?? ""));
}

export function startKeyboard() {
  addEventListener("keydown", press, { capture: true });
  addEventListener("keyup", (event) => release(event.code), { capture: true });
  addEventListener("blur", () => [...held.keys()].forEach(release));
  onStatus((before) => renderButtons(before.keys));
  byId("keys").append(
    ...[
      element("dt", element("kbd", "Esc")),
      element("dd", "Pause the game, which has every other key while it runs"),
    ],
    ...[element("dt", element("kbd", "Enter")), element("dd", "Take over from this step")],
  );
}
