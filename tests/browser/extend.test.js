// What a live view relies on: a run on show can be extended or replaced, and any run can be its ghost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { carom, findMarks, rowsOf, scrubTo, stepOf, textOf, withPage } from "./driver.js";

carom("run yard.lua --quiet --replay yard.html");
const pieces = carom("run live.lua --quiet").trim().split("\n");
const whole = pieces.pop();

/** Shows the first piece, with a ghost if there is one, and extends it with the others in turn. */
const show = (page, texts, ghost) =>
  page.evaluate(
    async (given) => {
      const [{ Run }, { extendRun, showRun }] = [
        await import("web/run/run.js"),
        await import("web/state/state.js"),
      ];
      const [first, ...later] = given.texts.map((text) => JSON.parse(text));
      showRun(
        new Run(first),
        given.ghost && { motion: new Run(JSON.parse(given.ghost)).motion, label: "before" },
      );
      for (const data of later) await extendRun(data);
    },
    { texts, ghost },
  );

/** All that the panel and the charts say of a ball at some steps. Numbers may differ in their rounding. */
async function survey(page) {
  const seen = [];
  for (const [tab, step] of [
    ["filtered", 20],
    ["events", 36],
    ["events", 90],
  ]) {
    await page.click(`[data-tab=${tab}]`);
    await page.evaluate((at) => (location.hash = `step=${at}&shapes=3`), step);
    await page.waitForFunction((at) => document.getElementById("scrubber").valueAsNumber === at, step);
    seen.push(
      await rowsOf(page),
      await textOf(page, "#pair"),
      await textOf(page, "#charts"),
      await textOf(page, "#clock"),
    );
  }
  return seen;
}

test("a run that came in pieces reads as the whole one does", async () => {
  assert.ok(pieces.filter((piece) => piece.includes('"spans"')).length < pieces.length / 2);
  const seen = [];
  for (const texts of [[whole], pieces]) {
    await withPage("yard.html", async (page) => {
      await show(page, texts);
      seen.push(await survey(page));
    });
  }
  assert.match(seen[0].join(), /filtered.*mist.*begin.*grounded.*count/s);
  assert.deepEqual(seen[1], seen[0]);
});

test("another run takes this one's place at its step, and any run can be the ghost", () =>
  withPage("yard.html#step=100", async (page) => {
    await page.keyboard.press("n");
    await show(page, [await page.textContent("#world-1")], whole);
    assert.equal(await stepOf(page), 100);
    assert.match(await textOf(page, "#legend"), /before$/);
    assert.notEqual(await findMarks(page, "ghost"), null);
    await show(page, [whole]);
    assert.equal(await stepOf(page), 90);
    await scrubTo(page, 50);
    assert.doesNotMatch(await textOf(page, "#legend"), /before/);
  }));
