// A selected body's motion and contacts, and the charts. The numbers follow from scenes/jump.lua.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  carom,
  clickGroup,
  findGroup,
  findMarks,
  near,
  scrubTo,
  stepOf,
  textOf,
  withPage,
} from "./driver.js";

const velocityInStep20 = carom("run jump.lua --quiet --replay jump.html").split(" ").map(Number);
// Shapes, by id.
const [FLOOR, PLAYER, WINDMILL] = [1, 2, 3];

const inJump = (name, fragment, use) => test(name, () => withPage(`jump.html#${fragment}`, use));
const fact = (page, name) => textOf(page, `#pair .${name} dd`);
const numbers = async (page, name) => (await fact(page, name)).split(", ").map(Number);
const chartNames = (page) => page.locator(".chart bdi").allInnerTexts();
const chartOf = (name) => `.chart:has(bdi:text-is("${name}"))`;

inJump(
  "a body at rest shows its id, mass, ground, and the impulse that bears its weight",
  "step=9",
  async (page) => {
    await clickGroup(page, "player");
    assert.match(await textOf(page, "#pair .body"), /^player id 2 · dynamic/);
    assert.deepEqual([await fact(page, "mass"), await fact(page, "grounded")], ["2", "on floor"]);
    const [, impulse] = (await textOf(page, "#pair .contacts")).match(/^floor impulse (\S+) · normal 0, -1$/);
    near(Number(impulse), (2 * 600) / 60, 0.5);
    near((await numbers(page, "speed"))[0], 0, 0.1);
  },
);

inJump(
  "a body in flight shows its velocity and mass in each step",
  `step=20&shapes=${PLAYER}`,
  async (page) => {
    const [vx, vy] = await numbers(page, "velocity");
    near(vx, velocityInStep20[0], 0.01);
    near(vy, velocityInStep20[1], 0.01);
    assert.deepEqual([await fact(page, "grounded"), await textOf(page, "#pair h2")], ["no", "0 CONTACTS"]);
    await page.keyboard.press("ArrowRight");
    near((await numbers(page, "velocity"))[1], vy - 600 / 60, 0.01);
    assert.equal(await fact(page, "mass"), "5");
  },
);

inJump(
  "a turning body shows its spin and angle, from step 0 on",
  `step=0&shapes=${WINDMILL}`,
  async (page) => {
    assert.deepEqual([await fact(page, "spin"), await fact(page, "angle")], ["1.5", "0"]);
    await scrubTo(page, 80);
    near((await numbers(page, "angle"))[0], 2, 0.002);
  },
);

inJump("a static body shows its contacts too", `step=9&shapes=${FLOOR}`, async (page) => {
  assert.match(await textOf(page, "#pair .contacts"), /^player impulse \S+ · normal 0, 1$/);
});

inJump("an arrow leads from the selected shape the way it moves", "step=20", async (page) => {
  await page.keyboard.press("n");
  const rising = await findGroup(page, "player");
  assert.equal(await findMarks(page, "good"), null);
  await clickGroup(page, "player");
  const arrow = await findMarks(page, "good");
  assert.ok(arrow.y < rising.y - 10 && arrow.x > rising.x && arrow.x < rising.x + 40);
  await scrubTo(page, 60);
  assert.ok((await findMarks(page, "good")).y > (await findGroup(page, "player")).y + 10);
});

inJump("the selected body's motion is charted with every watch", "step=20", async (page) => {
  assert.deepEqual(await chartNames(page), ["fuel"]);
  const scene = await page.locator("#scene").boundingBox();
  await clickGroup(page, "player");
  assert.deepEqual(await chartNames(page), ["player.y", "player.vy", "fuel"]);
  assert.deepEqual(await page.locator("#scene").boundingBox(), scene);
  assert.equal(await textOf(page, `${chartOf("fuel")} figcaption`), "fuel 960 800 to 998");
  near(Number(await textOf(page, `${chartOf("player.vy")} output`)), velocityInStep20[1], 0.01);
  // It rises by 300² / (2 × 600), give or take half a step's move.
  near(Number((await textOf(page, `${chartOf("player.y")} .range`)).split(" ")[2]), 85, 3);
  await page.click("#chart-choices button:text-is('y')");
  await page.click("#chart-choices button:text-is('vx')");
  assert.deepEqual(await chartNames(page), ["player.vx", "player.vy", "fuel"]);
  await page.keyboard.press("m");
  assert.ok(await page.isHidden("#charts"));
});

inJump("a click on a chart goes to the step that lies under it on the timeline", "", async (page) => {
  const [chart, timeline] = [
    await page.locator(".chart").boundingBox(),
    await page.locator("#marks").boundingBox(),
  ];
  assert.deepEqual([chart.x, chart.width], [timeline.x, timeline.width]);
  await page.mouse.click(chart.x + chart.width * 0.75, chart.y + chart.height / 2);
  assert.equal(await stepOf(page), 75);
  assert.equal(await textOf(page, ".chart output"), "850");
});

test("a sleeping body keeps its place, its ground and its contacts' impulses", () => {
  carom("run sleepers.lua --quiet --replay sleepers.html");
  return withPage("sleepers.html#step=500&shapes=2", async (page) => {
    assert.deepEqual([await fact(page, "velocity"), await fact(page, "grounded")], ["0, 0", "on floor"]);
    near((await numbers(page, "position"))[1], 10, 0.2);
    const impulses = (await textOf(page, "#pair .contacts")).match(
      /floor impulse (\S+) .*upper impulse (\S+)/,
    );
    near(Number(impulses[1]), (2 * 600) / 60, 0.5);
    near(Number(impulses[2]), 600 / 60, 0.5);
    assert.notEqual(await findMarks(page, "contact"), null);
  });
});

test("a character is grounded as its own max_slope says", async () => {
  carom("run slopes.lua --quiet --replay slopes.html");
  for (const [shape, ground] of [
    [2, "on hill #1"],
    [4, "no"],
  ]) {
    await withPage(`slopes.html#step=10&shapes=${shape}`, async (page) => {
      assert.equal(await textOf(page, "#pair h2"), "1 CONTACT");
      assert.equal(await fact(page, "grounded"), ground);
    });
  }
});

test("a series too long for the page keeps its one spike", () => {
  carom("run spike.lua --quiet --replay spike.html");
  return withPage("spike.html", async (page) => {
    assert.match(await textOf(page, "#notices"), /Series are thinned/);
    assert.equal(await textOf(page, ".chart .range"), "1 to 9");
  });
});

for (const [failure, series] of Object.entries({ watched: "player.y", inside: "player.y", fuel: "fuel" })) {
  test(`a failure of "${failure}" opens at its step, with its series and bounds`, () => {
    const [, step] = carom(`run jump.lua ${failure} --quiet --replay ${failure}.html`, 1).match(
      /at step (\d+)/,
    );
    return withPage(`${failure}.html`, async (page) => {
      assert.equal(await stepOf(page), Number(step));
      assert.deepEqual(await chartNames(page), [series]);
      const value = Number(await textOf(page, ".chart output"));
      assert.ok(series === "fuel" ? value === 898 : value > 60 && value < 65);
      const bound = await findMarks(page, "contact", ".chart canvas");
      assert.ok(bound.width > 0.9 * (await page.locator(".chart").boundingBox()).width);
    });
  });
}
