// What the server last said of the game.
/** @import { Status } from "web/play/server.js" */

/** @type {Status} */
export const status = {
  ...{ script: "", running: false, started: true, speed: 1, catching_up: true, ended: false, modded: false },
  ...{ notes: [], params: [], keys: [], held: [] },
};

/** @type {((before: Status) => void)[]} */
const listeners = [];

/** @param {(before: Status) => void} listener */
export const onStatus = (listener) => void listeners.push(listener);

/** @param {Status} latest */
export function setStatus(latest) {
  const before = { ...status };
  Object.assign(status, { message: undefined, notice: undefined }, latest);
  for (const listener of listeners) listener(before);
}
