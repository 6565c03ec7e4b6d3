// Where the page of a failed or changed test opens, and what it says.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { carom, folder, pageIn, scrubTo, stepOf, textOf, withPage } from "./driver.js";

carom("test failures_spec.lua --artifacts failed", 1);
carom("diff mods_spec.lua shot_spec.lua --mod hit.lua --artifacts changed", 1);
carom("run passes.lua --quiet --replay passes.html");

const inChanged = (name, words, use) => test(name, () => withPage(pageIn("changed", words), use));
const selection = (page) => page.locator("#pair .body bdi").allInnerTexts();

test("a failure selects the shapes that met, not the body's first", () =>
  withPage(pageIn("failed", "knight"), async (page) => {
    assert.deepEqual(await selection(page), ["knight/feet", "spikes"]);
    assert.equal(
      await page.locator("#pair .outcome").first().innerText(),
      "Pushes knight/feet, and notifies",
    );
  }));

test("the failing world is kept under its own number, and keeps its place", () =>
  withPage(pageIn("failed", "twenty"), async (page) => {
    const worlds = await page.locator("#world option").allTextContents();
    assert.deepEqual([worlds[0], worlds.at(-1)], ["world 2: level 2", "world 20: level 20"]);
    const place = async () => [await page.inputValue("#world"), await stepOf(page), await selection(page)];
    const failure = ["2", 13, ["ball", "wall"]];
    assert.deepEqual(await place(), failure);
    await page.selectOption("#world", "20");
    assert.deepEqual(await place(), ["20", 0, []]);
    assert.equal(await textOf(page, "#message"), "The failure is in world 2. Go to world 2");
    await page.waitForURL(/#step=0&world=20$/);
    await page.selectOption("#world", "2");
    assert.deepEqual(await place(), failure);
    assert.match(await textOf(page, "#message"), /expected no contact between ball and wall/);
    await scrubTo(page, 3);
    await page.selectOption("#world", "20");
    await page.click("#message button");
    assert.deepEqual(await place(), failure);
  }));

inChanged("a diff gives the outcomes, both events and the cause", "hits the enemy", async (page) => {
  const said =
    /^failed -> passed .*step 31: without: \(no more events\) with: 31 begin shot enemy.* cause: shot \/ enemy/;
  assert.match(await textOf(page, "#message"), said);
  assert.deepEqual([await stepOf(page), await selection(page)], [31, ["shot", "enemy"]]);
});

inChanged(
  "a diff with no scene gives the failure, and what the changed cell was",
  "verdict-",
  async (page) => {
    assert.match(await textOf(page, "#message"), /^passed -> failed .*shots must spare enemies/);
    const cell = /^shot and enemy Without the mod it was “Nothing: they pass through”. Pushes both/;
    assert.match(await textOf(page, "#matrix .reason-box"), cell);
  },
);

inChanged("a diff opens where the runs part, before their logs do", "steers", async (page) => {
  assert.deepEqual([await stepOf(page), await selection(page)], [5, ["scout"]]);
  assert.match(await textOf(page, "#message"), /part at step 5: scout moves differently.*differs at step 31/);
});

inChanged(
  "a diff names a body that only one run makes, and selects no other",
  "a body more",
  async (page) => {
    assert.deepEqual([await stepOf(page), await selection(page)], [0, []]);
    assert.match(await textOf(page, "#message"), /decoy is there only without the mod/);
  },
);

inChanged(
  "a diff selects the bodies of the other run's event by name, not by id",
  "numbers",
  async (page) => {
    assert.deepEqual([await stepOf(page), await selection(page)], [31, ["runner", "post"]]);
  },
);

inChanged("a diff says that the mod ends the run sooner, and opens at its end", "sooner", async (page) => {
  assert.deepEqual([await stepOf(page), await selection(page)], [12, []]);
  const said = await textOf(page, "#message");
  assert.match(said, /With the mod the run ends at step 12; without it, at step 60/);
  assert.doesNotMatch(said, /differs at step/);
});

test("a pair that was let pass is headed so, above its filters' verdict", async () => {
  carom("run gates.lua --quiet --replay gates.html");
  const pairs = {
    "gates.html#step=8&shapes=1,2": /^Let pass in step 8 by a one-way side$/,
    "gates.html#step=20&shapes=1,3": /^Let pass in step 18 by the accept handler at gates.lua:\d+$/,
    "passes.html#step=15&shapes=1,2": /^Let pass by a pre_solve handler$/,
    "passes.html#step=60&shapes=1,2": /^Let pass by a pre_solve handler$/,
  };
  for (const [place, heading] of Object.entries(pairs)) {
    await withPage(place, async (page) => {
      assert.match(await textOf(page, "#pair .outcome"), heading);
      assert.match(await textOf(page, "#pair .verdict"), /Their filters alone: Pushes/);
    });
  }
});

test("a world without a log shows that its resting ball is in contact", () =>
  withPage("passes.html#step=0&world=2&shapes=1,2", async (page) => {
    assert.equal(await stepOf(page), 20);
    assert.match(await textOf(page, "#pair .latest"), /^They are in contact now/);
    assert.equal(await textOf(page, "#pair .grounded dd"), "on floor");
  }));

test("the title shows the test's name, and the end of a long path that starts in the project", () => {
  const deep = join("levels", "a-folder-with-a-long-name-".repeat(6));
  mkdirSync(join(folder, deep), { recursive: true });
  renameSync(join(folder, "failures_spec.lua"), join(folder, deep, "deep_spec.lua"));
  carom(`test ${join(folder, deep, "deep_spec.lua")} --filter knight --artifacts deep`, 1);
  assert.ok(!readFileSync(join(folder, pageIn("deep")), "utf8").includes(folder));
  return withPage(pageIn("deep"), async (page) => {
    assert.match(await page.title(), /^keeps a knight/);
    assert.equal(await page.textContent("#title .path"), `${deep}/deep_spec.lua:3`);
    assert.ok(
      await page.locator("#title .test").evaluate((node) => node.scrollWidth <= node.clientWidth + 1),
    );
    const [box, text] = [
      await page.locator("#title .path").boundingBox(),
      await page.locator("#title bdi").boundingBox(),
    ];
    assert.ok(text.x < box.x && Math.abs(text.x + text.width - box.x - box.width) < 2);
  });
});
