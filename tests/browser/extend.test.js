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

/** Every span, joint and pass of a run, and the verdict of each two shapes in each step. */
async function contentsOf([first, ...later]) {
  const { Run } = await import("web/run/run.js");
  const run = new Run(JSON.parse(first));
  for (const text of later) run.extend(JSON.parse(text));
  const { spans, joints } = run.motion;
  const lines = [...spans, ...joints, ...run.misses.passes].map((item) => JSON.stringify(item));
  for (let step = 1; step <= run.steps; step++) {
    const alive = run.motion.placedAt(step).map(({ span }) => span);
    for (const a of alive) {
      for (const b of alive.filter(({ body }) => body > a.body)) {
        const link = run.verdicts.linkAt(a.body, b.body, step);
        const verdict = run.verdicts.ofSides(run.verdicts.eraAt(step), [a.side, b.side], ["a", "b"], link);
        lines.push(`${step} ${a.shape} ${b.shape} ${link} ${verdict.reason}`);
      }
    }
  }
  return lines.sort();
}

test("a scene that keeps changing comes as its changes alone, which add up to the whole", () =>
  withPage("yard.html", async (page) => {
    const volleys = carom("run volleys.lua --quiet").match(/^{.*/gm);
    const all = volleys.pop();
    const counts = volleys.slice(-12).map((text) => JSON.parse(text).shapes?.spans.length ?? 0);
    assert.ok(Math.max(...counts) > 0 && Math.max(...counts) < 6, String(counts));
    const expected = await page.evaluate(contentsOf, [all]);
    for (const part of [" ignore ", '"kind":"accept"', '"slide"'])
      assert.ok(expected.join().includes(part), part);
    assert.deepEqual(await page.evaluate(contentsOf, volleys), expected);
  }));
