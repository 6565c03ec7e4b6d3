// Starts `carom play`, and opens its page.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const CAROM = resolve(process.env.CAROM ?? "build/carom");

/** Calls `use(page, server)` once the page shows a run, and returns what that does. Any page error is thrown. */
export async function withGame(browser, { cwd, words, viewport = { width: 1280, height: 800 } }, use) {
  const server = spawn(CAROM, ["play", "--no-open", ...words], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  const firstLine = createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const page = await browser.newPage({ viewport });
  const fault = new Promise((_, reject) => page.on("pageerror", reject));
  const play = async () => {
    const { value: address } = await firstLine;
    assert.ok(address, "carom play ended without an address");
    await page.goto(address);
    await page.waitForSelector("#frame-note:not(:empty)");
    return use(page, server);
  };
  try {
    return await Promise.race([play(), fault]);
  } finally {
    await page.close();
    server.kill();
    await ended;
  }
}
