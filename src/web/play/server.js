// Talks to `carom play`. Addresses are relative to the page's own, which holds the token.
/** @import { RunData } from "web/run/data.js" */

/** @typedef {number | string | boolean} Value */
/** @typedef {{ name: string, default: Value, given?: Value, min?: number, max?: number }} Param */

/**
 * @typedef {object} Status See lua/carom/play/viewers.lua.
 * @property {string} script
 * @property {boolean} running Whether time passes, if the script can go on.
 * @property {boolean} started Whether any page has set it going, or paused it.
 * @property {number} speed
 * @property {boolean} catching_up Another run is playing the recorded input.
 * @property {boolean} ended
 * @property {string} [message] What has gone wrong.
 * @property {string[]} notes
 * @property {string} [notice] What came of a save, or of a click on the matrix.
 * @property {Param[]} params
 * @property {boolean} modded
 * @property {string[]} keys Those that the script reads.
 * @property {string[]} held
 */

/** @typedef {{ run?: number, world?: number, step?: number }} Cursor What the page has. Its other fields are the server's. */

/**
 * @typedef {object} Update Each part but the cursor is left out if it has not changed.
 * @property {Cursor} cursor
 * @property {RunData} [view] A whole run if it has a `view` of its own, or else later steps.
 * @property {Status} [status]
 * @property {string} [output]
 */

/** @type {(path: string, body: unknown) => Promise<Response>} */
async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * Waits until there is something that a cursor lacks.
 * @type {(cursor: Cursor) => Promise<Update>}
 */
export const nextUpdate = async (cursor) => (await post("view", cursor)).json();

/** @type {unknown[][]} */
const unsent = [];
let sending = false;

/** One request at a time keeps the commands in order. A lost server is reported by the updates. */
async function flush() {
  while (unsent.length > 0) await post("commands", unsent.splice(0, 100)).catch(() => {});
  sending = false;
}

/**
 * Sends one of the commands of lua/carom/play/commands.lua.
 * @param {unknown[]} command
 */
export function send(...command) {
  unsent.push(command);
  if (!sending) queueMicrotask(flush);
  sending = true;
}
