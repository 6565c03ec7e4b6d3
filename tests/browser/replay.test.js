import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  carom,
  clickGroup,
  findGroup,
  findMarks,
  folder,
  near,
  pageIn,
  rowsOf,
  scrubTo,
  stepOf,
  withPage,
} from "./driver.js";

const ballAtEnd = carom("run yard.lua --quiet --replay yard.html").split("\t").map(Number);
// The yard's shapes, by id.
const [BALL, SHOT, ENEMY, GUARD] = [2, 4, 5, 6];

const inYard = (name, fragment, use) => test(name, () => withPage(`yard.html#${fragment}`, use));
inYard("it opens at step 0 and lists the log", "", async (page) => {
  assert.equal(await stepOf(page), 0);
  assert.deepEqual(await rowsOf(page), [
    "22 begin ball coin #3 no push",
    "22 separate ball coin #3 destroyed",
    "91 begin wall ball impulse 240",
    "91 separate wall ball moved",
  ]);
  assert.equal(await page.locator(".notice").count(), 0);
});

inYard("the scrubber moves the scene and the fragment", "", async (page) => {
  const [ball, shot] = [await findGroup(page, "ball"), await findGroup(page, "shot")];
  const pixelsPerUnit = (ball.y - shot.y) / 100;
  const track = await page.locator("#scrubber").boundingBox();
  await page.mouse.click(track.x + track.width / 2, track.y + track.height / 2);
  assert.equal(await stepOf(page), 60);
  near((await findGroup(page, "ball")).x - ball.x, 120 * pixelsPerUnit, 3);
  await page.waitForURL(/#step=60$/);
});

inYard("a body is where the script saw it", `step=120&shapes=${BALL}`, async (page) => {
  const [, x, y] = (await page.innerText("#pair")).match(/position\s+(\S+), (\S+)/).map(Number);
  near(x, ballAtEnd[0], 0.1);
  near(y, ballAtEnd[1], 0.1);
});

inYard("a changed fragment is followed, and a senseless one does no harm", "step=7", async (page) => {
  assert.equal(await stepOf(page), 7);
  await page.evaluate(() => (location.hash = "step=9999&world=5&shapes=x,77"));
  await page.waitForURL(/#step=120$/);
});

inYard("it plays to the end, and pauses", "", async (page) => {
  await page.selectOption("#speed", "0.05");
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("scrubber").value > 0);
  await page.keyboard.press("Space");
  const paused = await stepOf(page);
  await page.waitForTimeout(500);
  assert.equal(await stepOf(page), paused);
  await page.selectOption("#speed", "16");
  await page.click("#play");
  await page.waitForSelector("#play[aria-label=Play]");
  assert.equal(await stepOf(page), 120);
});

inYard("keys and buttons step", "", async (page) => {
  const presses = {
    ArrowRight: 1,
    "Shift+ArrowRight": 11,
    ArrowLeft: 10,
    "]": 22,
    End: 120,
    "[": 91,
    Home: 0,
  };
  for (const [key, step] of Object.entries(presses)) {
    await page.keyboard.press(key);
    assert.equal(await stepOf(page), step, key);
  }
  for (const [id, step] of Object.entries({ "next-event": 22, back: 21, forward: 22 })) {
    await page.click(`#${id}`);
    assert.equal(await stepOf(page), step, id);
  }
});

inYard("a drag pans, the wheel zooms about the pointer, and F fits", "step=10", async (page) => {
  const start = await findGroup(page, "ball");
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x + 150, start.y - 90);
  await page.mouse.up();
  await page.mouse.wheel(0, Math.round(-Math.log(2) / 0.002));
  await page.waitForTimeout(200);
  const moved = await findGroup(page, "ball");
  near(moved.x, start.x + 150, 2);
  near(moved.y, start.y - 90, 2);
  near(moved.width, start.width * 2, 4);
  await page.keyboard.press("f");
  assert.deepEqual(await findGroup(page, "ball"), start);
});

inYard("a click on an event goes to its step, selects its pair and shows its point", "", async (page) => {
  assert.equal(await findMarks(page, "accent"), null);
  await page.click("#list .row:has-text('impulse 240')");
  assert.equal(await stepOf(page), 91);
  assert.match(await page.innerText("#pair"), /wall.*ball.*Pushes ball, and notifies.*began in step 91/s);
  assert.notEqual(await findMarks(page, "accent"), null);
  const ball = await findGroup(page, "ball");
  near((await findMarks(page, "contact")).x, ball.x + ball.width / 2, 12);
});

inYard("the search keeps the rows that hold every word", "", async (page) => {
  await page.keyboard.press("/");
  await page.keyboard.type("COIN destr #2");
  assert.deepEqual(await rowsOf(page), ["22 separate ball coin #3 destroyed"]);
  await page.fill("#search", "91");
  assert.deepEqual(await rowsOf(page), ["91 begin wall ball impulse 240", "91 separate wall ball moved"]);
  await page.fill("#search", "dragon");
  assert.equal(await page.innerText("#list"), "Nothing matches.");
});

inYard("two clicked bodies give their verdict and its reason, in either order", "step=5", async (page) => {
  for (const names of [
    ["shot", "ball"],
    ["ball", "shot"],
  ]) {
    for (const name of names) await clickGroup(page, name);
    assert.match(
      await page.innerText("#pair"),
      /Nothing.*shot.mask 0x0001 \(wall\) lacks ball.category 0x0002/s,
    );
  }
  await clickGroup(page, "ball");
  await clickGroup(page, "wall");
  assert.equal(await page.innerText("#pair .outcome"), "Pushes ball, and notifies");
});

inYard("filtered overlaps are listed and drawn in their own steps", "", async (page) => {
  await page.click("[data-tab=filtered]");
  assert.deepEqual(await rowsOf(page), ["30 filtered shot enemy 42 steps"]);
  for (const [step, drawn] of [
    [29, false],
    [30, true],
    [71, true],
    [72, false],
    [50, true],
  ]) {
    await scrubTo(page, step);
    assert.equal((await findMarks(page, "filtered")) !== null, drawn, `step ${step}`);
  }
  await page.click("[data-show=filtered]");
  assert.equal(await findMarks(page, "filtered"), null);
});

inYard("bodies vanish and appear at their steps", "", async (page) => {
  for (const [step, drawn] of [
    [22, true],
    [23, false],
    [100, false],
    [101, true],
    [0, true],
  ]) {
    await scrubTo(page, step);
    assert.equal((await findGroup(page, "coin")) !== null, drawn, `step ${step}`);
  }
});

test("a verdict follows a change of filter, of ignore, and a mod, at its step", async () => {
  const changes = [
    [[BALL, ENEMY], 80, /Pushes both/, /Nothing.*enemy.mask is set by the script/s],
    [[BALL, GUARD], 80, /Nothing.*ignore/s, /Pushes both/],
    [[SHOT, GUARD], 100, /Nothing/, /Pushes both.*set by the mod/s],
  ];
  for (const [shapes, step, before, afterwards] of changes) {
    await withPage(`yard.html#step=${step}&shapes=${shapes}`, async (page) => {
      assert.match(await page.innerText("#pair"), before);
      await page.keyboard.press("ArrowRight");
      assert.match(await page.innerText("#pair"), afterwards);
    });
  }
});

inYard("the matrix is that of the step, and explains a cell", "step=100", async (page) => {
  await page.click("[data-tab=matrix]");
  const shot = page.locator("#matrix tbody tr", { hasText: "shot" }).locator("td");
  assert.equal((await shot.allInnerTexts()).join(""), "····●");
  await shot.nth(2).click();
  assert.match(await page.innerText("#matrix .verdict"), /shot.mask 0x0001 \(wall\) lacks enemy.category/);
  await scrubTo(page, 101);
  assert.equal((await shot.allInnerTexts()).join(""), "●●●●●");
  assert.equal(await page.locator("#matrix td.modded").count(), 7);
});

test("it fits a narrow window", () =>
  withPage(
    "yard.html",
    async (page) => {
      await page.click("#list .row");
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
      assert.notEqual(await findGroup(page, "ball"), null);
    },
    { viewport: { width: 360, height: 700 } },
  ));

test("passes, joints and one-sided pushes are told as they were", () => {
  carom("run gates.lua --quiet --replay gates.html");
  return withPage("gates.html", async (page) => {
    assert.notEqual(await findMarks(page, "joint"), null);
    for (const names of [
      ["rock", "puck"],
      ["puck", "rock"],
    ]) {
      for (const name of names) await clickGroup(page, name);
      assert.equal(await page.innerText("#pair .outcome"), "Pushes puck, without notifying");
    }
    await page.click("[data-tab=filtered]");
    await page.click("#list .row:has-text('one-way')");
    assert.match(await page.innerText("#pair"), /Let pass in step 8 by a one-way side/);
    await page.click("#list .row:has-text('by accept')");
    assert.match(await page.innerText("#pair"), /Let pass in step 18 by the accept handler at gates.lua:\d+/);
    assert.equal(await findMarks(page, "joint"), null);
  });
});

test("a name does not stand on another body", () => {
  carom("run neighbours.lua --quiet --replay neighbours.html");
  return withPage("neighbours.html", async (page) => {
    await page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        this.canvas.dataset[text.replace(/\W/g, "")] = y + this.canvas.getBoundingClientRect().y;
        fillText.call(this, text, x, y);
      };
    });
    await scrubTo(page, 1);
    const written = Number(await page.getAttribute("#scene[data-beneath]", "data-beneath"));
    assert.ok(written >= (await findGroup(page, "beneath")).y - 3);
  });
});

test("names stay text in the page and in the picture", async () => {
  const attack = "</script><img src=x onerror=";
  carom("run hostile.lua --quiet --replay hostile.html", 1);
  await withPage("hostile.html", async (page) => {
    assert.ok((await page.textContent("#message")).includes(attack));
    await page.selectOption("#world", "1");
    await page.click("#list .row");
    for (const part of ["#world", "#list", "#pair"])
      assert.ok((await page.textContent(part)).includes(attack), part);
    await page.click("[data-tab=matrix]");
    await page.click("#matrix td");
    for (const part of ["#legend", "#matrix .verdict"])
      assert.ok((await page.textContent(part)).includes("<b>$&%1"), part);
    assert.equal(await page.locator("img, b:not(#clock b)").count(), 0);
    assert.equal(await page.title(), "hostile.lua · carom replay");
  });
  await withPage("hostile.svg", async (page) => {
    assert.ok((await page.locator("text.name").allTextContents()).some((name) => name.startsWith(attack)));
    assert.equal(await page.locator("img, b, script, parsererror").count(), 0);
  });
});

test("a failed test's replay opens at the step that matters", () => {
  carom("test shot_spec.lua --artifacts failed", 1);
  return withPage(pageIn("failed"), async (page) => {
    assert.equal(await stepOf(page), 31);
    assert.match(await page.innerText("#message"), /expected a contact between shot and enemy/);
    assert.notEqual(await findMarks(page, "filtered"), null);
  });
});

test("a changed test's replay shows the unmodded run as a ghost", () => {
  carom("diff shot_spec.lua --mod hit.lua --artifacts changed", 1);
  return withPage(pageIn("changed"), async (page) => {
    await page.keyboard.press("n");
    await scrubTo(page, 20);
    assert.equal(await findMarks(page, "ghost"), null);
    await scrubTo(page, 70);
    assert.ok((await findMarks(page, "ghost")).x > (await findGroup(page, "shot")).x + 50);
  });
});

test("a long run is thinned, says so, and keeps every event", () => {
  const events = Number(carom("run long.lua --quiet --replay long.html"));
  assert.ok(statSync(join(folder, "long.html")).size < 10e6);
  return withPage("long.html#step=5999", async (page) => {
    assert.match(await page.innerText("#notices"), /thinned: positions are kept for 1 step in \d+/);
    assert.match(await page.innerText("#frame-note"), /positions of step 5,99[0-8]/);
    assert.equal(await page.innerText("#events-count"), events.toLocaleString("en"));
    assert.ok((await rowsOf(page)).some((row) => row.startsWith("5999 ")));
  });
});

test("a script that makes no world gives a page that says so", () => {
  carom("run hit.lua --quiet --replay none.html");
  return withPage("none.html", async (page) => assert.match(await page.innerText("#message"), /no world/));
});
