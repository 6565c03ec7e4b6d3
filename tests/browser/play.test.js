// `carom play`, used as a person would. Nothing here depends on how fast the machine is.
import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { test } from "node:test";
import { browser, CAROM, carom, findGroup, findMarks, folder, rowsOf, scrubTo, stepOf } from "./driver.js";
import { withGame } from "./play_driver.js";

/** Plays a copy of hop.lua in a folder of its own, which `use` gets too. */
function withHop(use, ...options) {
  const cwd = mkdtempSync(join(folder, "game-"));
  copyFileSync(join(folder, "hop.lua"), join(cwd, "hop.lua"));
  return withGame(browser, { cwd, words: ["hop.lua", ...options] }, async (page, server) => {
    await untilState(page, "Live");
    await use(page, cwd, server);
  });
}

/** Saves as many editors do: under another name, and then renames. */
function edit(cwd, from, to) {
  const path = join(cwd, "hop.lua");
  writeFileSync(`${path}.new`, readFileSync(path, "utf8").replace(from, to));
  renameSync(`${path}.new`, path);
}

const untilState = (page, words) => page.waitForSelector(`#game-state[data-state="${words}"]`);
const untilText = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const untilStep = (page, step) =>
  page.waitForFunction((least) => document.getElementById("scrubber").valueAsNumber >= least, step);

/** Pauses, and waits until the server has too: only then does a single step show. Returns the step. */
async function pause(page) {
  await page.keyboard.press("Escape");
  await page.click("#game-keys [data-key=n]");
  await page.waitForSelector("#game-keys [data-key=n][aria-pressed=true]");
  await page.click("#game-keys [data-key=n]");
  await page.waitForSelector("#game-keys [data-key=n][aria-pressed=false]");
  return stepOf(page);
}

/** Jumps, lets the player land, and pauses. Returns the step. */
async function jump(page) {
  await page.keyboard.press("Space");
  await untilText(page, "#events-count", /^3$/);
  await untilStep(page, (await stepOf(page)) + 30);
  return pause(page);
}

test("play, edit, rewind and save; then the spec passes and the input gives the same digest", () =>
  withHop(async (page, cwd) => {
    const present = await jump(page);
    const takeOff = parseInt((await rowsOf(page))[1]);
    assert.equal(await page.isVisible("#output"), false);

    edit(cwd, '"jump", 300', '"jump", 400');
    await untilText(page, "#output", /^coin/);
    assert.equal(await stepOf(page), present);
    await scrubTo(page, takeOff + 22);
    await page.click("[data-show=names]");
    const [player, ghost] = [await findGroup(page, "player"), await findMarks(page, "ghost")];
    assert.ok(player.y < ghost.y - player.width, "the new jump is above its ghost");

    await scrubTo(page, takeOff - 2);
    await page.click("#take-over");
    await untilState(page, "Live");
    await untilStep(page, present + 1);
    assert.equal(await page.textContent("#events-count"), "1");
    await page.keyboard.press("Space");
    await untilText(page, "#output", /^coin/);
    const last = await pause(page);

    await page.click("#save");
    await untilText(page, "#game-notices", "Saved hop_1.input and hop_1_spec.lua");
    const [, step, digest] = /step (\d+), where the digest is (\w+)\.$/.exec(
      await page.textContent("#game-notices"),
    );
    assert.equal(Number(step), last);
    assert.equal(readFileSync(join(cwd, "hop_1.input"), "utf8").match(/press +space/g).length, 1);
    assert.match(readFileSync(join(cwd, "hop_1_spec.world1.golden"), "utf8"), /begin +coin player/);
    assert.match(carom(`test ${basename(cwd)}`), /1 passed, 0 failed/);
    const rerun = spawnSync(CAROM, ["run", "hop.lua", "--input", "hop_1.input"], { cwd, encoding: "utf8" });
    assert.match(rerun.stderr, new RegExp(`step ${last}, where the digest is ${digest}`));
  }));

test("keys are the game's while it runs, and the page's while it is paused", () =>
  withHop(async (page) => {
    for (const [i, key] of ["n", "ArrowRight", "/"].entries()) {
      await page.keyboard.press(key);
      await untilText(page, "#output", new RegExp(`^(key\\s*){${i + 1}}$`));
    }
    assert.equal(await page.getAttribute("[data-show=names]", "aria-pressed"), "true");
    await untilState(page, "Live");

    const step = await pause(page);
    await page.keyboard.press("n");
    await page.waitForSelector("[data-show=names][aria-pressed=false]");
    await page.keyboard.press("ArrowRight");
    await untilStep(page, step + 1);
    assert.equal(await stepOf(page), step + 1);
    await page.keyboard.press("Space");
    await untilStep(page, step + 10);
    assert.equal(await page.textContent("#output"), "key\n".repeat(3));
    assert.equal(await page.textContent("#events-count"), "1");
  }));

test("a key's button holds it down for single steps", () =>
  withHop(async (page) => {
    const step = await pause(page);
    await page.click("#game-keys [data-key=right]");
    await page.click("#forward");
    await untilText(page, "#output", "key");
    assert.equal(await stepOf(page), step + 1);
  }));

test("a click is the game's while it runs, and selects while it is paused", () =>
  withHop(async (page) => {
    await page.click("[data-show=names]");
    const { x, y } = await findGroup(page, "coin");
    await page.mouse.click(x, y);
    await untilText(page, "#output", /^click -?[01] (99|100|101)\s*$/);
    assert.equal(await page.isVisible("#pair .body"), false);
    await pause(page);
    const coin = await findGroup(page, "coin");
    await page.mouse.click(coin.x, coin.y);
    await untilText(page, "#pair .body", "coin");
  }));

test("slow motion slows the game itself", () =>
  withHop(async (page) => {
    const step = await pause(page);
    await page.selectOption("#speed", "0.05");
    const began = Date.now();
    await page.click("#play");
    await untilStep(page, step + 4);
    assert.ok(Date.now() - began > 900, "three steps in a second");
  }));

test("a slider and a switch play the same input again, and can be reset", () =>
  withHop(async (page) => {
    const present = await jump(page);
    await page.fill("#params [type=range]", "400");
    await untilText(page, "#output", /^coin/);
    assert.equal(await page.inputValue("#params [type=number]"), "400");
    await page.click("#params [type=checkbox]");
    await untilText(page, "#output", /^<b>hello<\/b>\s+coin/);
    await page.click("[aria-label='Reset jump']");
    await untilText(page, "#output", /^<b>hello<\/b>\s*$/);
    assert.equal(await stepOf(page), present);

    await page.click("#again");
    await untilState(page, "Looking back");
    await untilState(page, "Paused");
    assert.equal(await stepOf(page), present);
  }));

test("a click on the matrix changes the pair, and can be saved as a mod", () =>
  withHop(
    async (page, cwd) => {
      await page.keyboard.press("Space");
      await untilText(page, "#output", "coin");
      await pause(page);
      await page.click("[data-tab=matrix]");
      await page.click("#matrix td[title^='coin and player']");
      await page.waitForSelector("#matrix td.nothing.modded");
      assert.equal(await page.isVisible("#output"), false);
      await page.click("#save-mod");
      await untilText(page, "#game-notices", "Saved hop_1_mod.lua");
      assert.match(readFileSync(join(cwd, "hop_1_mod.lua"), "utf8"), /ignore = {\s+player = { "coin" }/);
      await page.click("#unmod");
      await untilText(page, "#output", "coin");
    },
    "--set",
    "jump=400",
  ));

test("a broken edit leaves the run on screen with the error, until it is mended", () =>
  withHop(async (page, cwd) => {
    const present = await jump(page);
    edit(cwd, "local player", "locale player");
    await untilText(page, "#message", /hop.lua:\d+: syntax error/);
    assert.deepEqual([await stepOf(page), await page.textContent("#events-count")], [present, "3"]);
    assert.ok(await findGroup(page, "player"));
    edit(cwd, "locale player", "local player");
    await page.waitForSelector("#message", { state: "hidden" });
    assert.deepEqual([await stepOf(page), await page.textContent("#events-count")], [present, "3"]);
  }));

test("a page that is opened again has the whole run, and one whose server has gone says so", () =>
  withHop(async (page, _, server) => {
    const present = await jump(page);
    const rows = await rowsOf(page);
    await page.reload();
    await untilState(page, "Paused");
    assert.deepEqual([await stepOf(page), await rowsOf(page)], [present, rows]);
    await page.click("#restart");
    await untilText(page, "#events-count", /^1$/);
    await untilState(page, "Live");
    server.kill("SIGINT");
    await untilText(page, "#message", "not answering");
  }));

test("a scenario that ends can be watched again, and a level that follows takes its place", async () => {
  const levels = `for _, name in ipairs { "first", "second" } do
    local world <close> = require("carom").world {}
    world:body { name = name, circle = 1, velocity = { 1, 0 } }
    world:step(20)
  end`;
  writeFileSync(join(folder, "levels.lua"), levels);
  await withGame(browser, { cwd: folder, words: ["levels.lua"] }, async (page) => {
    await untilState(page, "Ended");
    assert.ok(await findGroup(page, "second"));
    assert.equal(await stepOf(page), 20);
    await page.selectOption("#speed", "0.25");
    await page.click("#play");
    await untilState(page, "Looking back");
    await untilState(page, "Ended");
  });
});
