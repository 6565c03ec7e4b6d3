// The page on a phone. Only Chromium's driver can touch the screen with several fingers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inFirefox } from "./browser.js";
import { carom, findGroup, textOf, withPage } from "./driver.js";

carom("run jump.lua --quiet --replay jump.html");

const LANDSCAPE = { width: 844, height: 390 };

function onPhone(name, use) {
  test(name, { skip: inFirefox }, () =>
    withPage(
      "jump.html#step=30",
      async (page) => {
        const device = await page.context().newCDPSession(page);
        const touch = async (type, ...touchPoints) => {
          await device.send("Input.dispatchTouchEvent", { type, touchPoints });
          await page.evaluate(() => new Promise(requestAnimationFrame));
        };
        await use(page, touch);
      },
      { viewport: LANDSCAPE, hasTouch: true, isMobile: true },
    ),
  );
}

test("a phone on its side gives the scene most of the screen, with the controls in sight", async () => {
  carom("run jump.lua fuel --quiet --replay failed.html", 1);
  for (const place of ["jump.html", "failed.html"]) {
    const check = async (page) => {
      assert.ok((await page.locator("#scene").boundingBox()).height >= 240);
      const play = await page.locator("#play").boundingBox();
      assert.ok(play.y + play.height <= LANDSCAPE.height);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    };
    await withPage(place, check, { viewport: LANDSCAPE });
  }
});

onPhone("a tap that drifts still selects", async (page, touch) => {
  const { x, y } = await findGroup(page, "player");
  await touch("touchStart", { x, y });
  await touch("touchMove", { x: x + 6, y: y + 5 });
  await touch("touchEnd");
  assert.match(await textOf(page, "#pair"), /player id 2/);
});

onPhone("a pinch zooms, and lifting one finger does not end Follow", async (page, touch) => {
  const { x, y, width } = await findGroup(page, "player");
  await page.touchscreen.tap(x, y);
  await page.keyboard.press("l");
  const [left, right] = [
    { x: 300, y: 150, id: 1 },
    { x: 400, y: 150, id: 2 },
  ];
  await touch("touchStart", left, right);
  await touch("touchMove", left, { ...right, x: 500 });
  await touch("touchEnd", { ...right, x: 500 });
  await touch("touchMove", { ...left, x: 270 });
  await touch("touchEnd");
  assert.equal(await page.getAttribute("#follow", "aria-pressed"), "true");
  assert.ok((await findGroup(page, "player")).width > 1.7 * width);
});

onPhone("every control is at least 44 pixels each way", async (page) => {
  for (const tab of ["events", "matrix"]) {
    await page.tap(`[data-tab=${tab}]`);
    const sizes = await page
      .locator(":is(button, select, input, td):visible")
      .evaluateAll((nodes) => nodes.map((node) => [node.textContent, node.offsetWidth, node.offsetHeight]));
    assert.ok(sizes.length > 15);
    assert.deepEqual(
      sizes.filter(([, width, height]) => Math.min(width, height) < 44),
      [],
    );
  }
});
