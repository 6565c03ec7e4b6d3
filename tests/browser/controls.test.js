// The search, the keyboard, the camera, and how the panel reads.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  carom,
  clickGroup,
  findGroup,
  findMarks,
  near,
  pageIn,
  rowsOf,
  stepOf,
  textOf,
  withPage,
} from "./driver.js";

for (const scene of ["teams", "jump", "stack", "yard"])
  carom(`run ${scene}.lua --quiet --replay ${scene}.html`);

const inPage = (name, place, use) => test(name, () => withPage(place, use));
const selection = (page) => page.locator("#pair .body bdi").allInnerTexts();
const chosenRow = (page) => textOf(page, "#list [aria-current=true]");

/** The names in each listed begin. */
async function pairsFound(page) {
  const rows = await page.locator("#list .row:has(.begin)").all();
  return Promise.all(rows.map(async (row) => (await row.locator("bdi").allInnerTexts()).join("+")));
}

async function sceneMiddle(page) {
  const { x, y, width, height } = await page.locator("#scene").boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function assertAt(page, name, { x, y }) {
  const found = await findGroup(page, name);
  near(found.x, x, 3);
  near(found.y, y, 3);
}

inPage(
  "the search matches whole names first, knows quotes, and ignores case and accents",
  "teams.html",
  async (page) => {
    const searches = {
      "red 3 shot": Array(3).fill("red 3+shot"),
      'SHOT "Blue 3"': Array(2).fill("blue 3+shot"),
      "“red 1”": ["red 13+shot"],
      eclaireur: ["Éclaireur é+shot"],
      "ECLAIREUR E shot": ["Éclaireur é+shot"],
      "shot shot": [],
      shotg: ["shotgun+shotgun"],
    };
    for (const [query, pairs] of Object.entries(searches)) {
      await page.fill("#search", query);
      assert.deepEqual(await pairsFound(page), pairs, query);
    }
  },
);

inPage("each row of Most contacts finds just its own pair", "teams.html", async (page) => {
  const rows = await page.locator(".summary .row").all();
  assert.equal(rows.length, 6);
  for (const row of rows) {
    await row.click();
    const pair = (await row.locator("bdi").allInnerTexts()).join("+");
    assert.deepEqual(
      await pairsFound(page),
      Array(parseInt(await row.locator(".detail").innerText())).fill(pair),
    );
  }
});

inPage("during play the address follows, and a slow click on a row is heard", "teams.html", async (page) => {
  await page.selectOption("#speed", "0.1");
  await page.click("#play");
  await page.waitForURL(/#step=[1-9]/);
  await page.hover("#list .row");
  await page.mouse.down();
  const pressedAt = await stepOf(page);
  await page.waitForFunction((step) => document.getElementById("scrubber").value > step + 1, pressedAt);
  assert.equal(await page.getAttribute("#play", "aria-label"), "Pause");
  await page.mouse.up();
  assert.deepEqual([await stepOf(page), await selection(page)], [1, ["shotgun", "shotgun"]]);
});

inPage(
  "Follow keeps a shape in the middle whatever is selected, and ends where it is",
  "jump.html#step=30",
  async (page) => {
    await clickGroup(page, "player");
    for (const key of ["l", "Escape", "n", "c", "+", "+", "+", "+"]) await page.keyboard.press(key);
    const middle = await sceneMiddle(page);
    await assertAt(page, "player", middle);
    await page.fill("#search", "coin");
    for (const key of ["Enter", "]"]) await page.keyboard.press(key);
    assert.deepEqual(await selection(page), ["coin", "drone"]);
    await assertAt(page, "player", middle);
    await page.click("#follow");
    assert.equal(await page.getAttribute("#follow", "aria-pressed"), "false");
    await assertAt(page, "player", middle);
  },
);

inPage("a trail follows the shape, not its body's origin", "jump.html#step=40", async (page) => {
  const player = await findGroup(page, "player");
  await page.keyboard.press("t");
  // It has moved 30 to the right since it jumped, and is 20 wide.
  near((await findGroup(page, "player")).width, player.width * 2, 6);
});

inPage("[ and ] visit every event, also when typed with AltGr or Option", "yard.html", async (page) => {
  const rows = await rowsOf(page);
  const modifiers = [{}, { altKey: true }, { altKey: true, ctrlKey: true }, { modifierAltGraph: true }];
  const type = (key, init) => page.dispatchEvent("body", "keydown", { key, ...init });
  for (const [i, row] of rows.entries()) {
    await type("]", modifiers[i]);
    assert.equal(await chosenRow(page), row);
  }
  for (const row of rows.slice(0, -1).reverse()) {
    await page.keyboard.press("[");
    assert.equal(await chosenRow(page), row);
  }
  await type("]", { ctrlKey: true });
  assert.equal(await chosenRow(page), rows[0]);
});

inPage(
  "Space works a focused control and does not play; the scrubber shows its focus",
  "yard.html",
  async (page) => {
    await page.focus("[data-show=trails]");
    await page.keyboard.press("Space");
    assert.equal(await page.getAttribute("[data-show=trails]", "aria-pressed"), "true");
    assert.deepEqual([await page.getAttribute("#play", "aria-label"), await stepOf(page)], ["Play", 0]);
    await page.focus("#previous-event");
    await page.keyboard.press("Shift+Tab");
    const ring = await page.evaluate(() => [
      document.activeElement.id,
      getComputedStyle(document.activeElement).outlineStyle,
    ]);
    assert.deepEqual(ring, ["scrubber", "solid"]);
  },
);

inPage("the matrix is reached and read by keyboard", "yard.html", async (page) => {
  await page.focus("[data-tab=matrix]");
  for (const key of ["Enter", "Tab", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight"])
    await page.keyboard.press(key);
  assert.match(await textOf(page, "#matrix .reason-box"), /^shot and coin Nothing/);
  assert.equal(await stepOf(page), 0);
});

inPage("clicks on a stack reach every body in it, and every pair", "stack.html", async (page) => {
  const { x, y } = await sceneMiddle(page);
  const seen = [];
  for (let i = 0; i < 7; i++) {
    await page.mouse.click(x, y);
    seen.push((await selection(page)).join("+"));
  }
  assert.deepEqual(seen, ["small", "small+medium", "small+large", "medium", "medium+large", "large", ""]);
});

inPage("a row shows a name of ten characters whole, with a tooltip", "teams.html", async (page) => {
  await page.fill("#search", "eclaireur");
  const name = page.locator("#list .name").first();
  assert.equal(await name.getAttribute("title"), "Éclaireur é");
  assert.ok(await name.locator("bdi").evaluate((node) => node.scrollWidth <= node.clientWidth));
});

test("at 1280×800 a long verdict is in sight, and the next opens at its top", () => {
  const examples = new URL("../../scripts/", import.meta.url).pathname;
  carom(
    `diff ${examples}examples/shooter --mod ${examples}mods/shooter_friendly_fire.lua --artifacts shooter`,
    1,
  );
  return withPage(pageIn("shooter", "hurt"), async (page) => {
    const bottomOf = (selector) =>
      page.locator(selector).evaluate((node) => node.getBoundingClientRect().bottom);
    assert.ok((await bottomOf("#pair .verdict")) <= (await bottomOf("#pair")));
    assert.ok(await page.locator("#pair").evaluate((node) => node.scrollBy(0, 99) ?? node.scrollTop > 0));
    await page.click("#list .row >> nth=1");
    assert.equal(await page.locator("#pair").evaluate((node) => node.scrollTop), 0);
    await page.click("[data-tab=matrix]");
    await page.click("#matrix td.modded");
    assert.ok((await bottomOf("#matrix .verdict")) <= 800);
    assert.notEqual(await findMarks(page, "accent"), null);
  });
});

/** The WCAG contrast of an element's text with the page, counting the opacity of all round it. */
function contrastOf(node) {
  const channels = (colour) =>
    colour
      .match(/[\d.]+/g)
      .slice(0, 3)
      .map(Number);
  const linear = (value) => (value <= 10.3 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  let opacity = 1;
  for (let at = node; at; at = at.parentElement) opacity *= getComputedStyle(at).opacity;
  const paper = channels(getComputedStyle(document.body).backgroundColor);
  const ink = channels(getComputedStyle(node).color).map(
    (value, i) => paper[i] + (value - paper[i]) * opacity,
  );
  return Math.max(luminance(ink) / luminance(paper), luminance(paper) / luminance(ink));
}

inPage("later rows have a contrast of 4.5 to 1", "yard.html", async (page) => {
  for (const part of [".step", ".kind", "bdi", ".detail"])
    assert.ok((await page.locator(`#list .later ${part}`).first().evaluate(contrastOf)) >= 4.5, part);
});
