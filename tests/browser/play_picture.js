// Takes the manual's picture of `carom play`, from the top of a checkout: node tests/browser/play_picture.js
import { launchBrowser } from "./browser.js";
import { withGame } from "./play_driver.js";

async function pose(page) {
  await page.waitForFunction(() => document.getElementById("scrubber").valueAsNumber > 200);
  await page.keyboard.press("Escape");
  await page.fill("#params [type=range] >> nth=0", "600");
  await page.waitForSelector("#again");
  await page.fill("#scrubber", "180");
  await page.screenshot({ path: "docs/play.png" });
}

const browser = await launchBrowser();
const game = { words: ["scripts/examples/shooter/main.lua"], viewport: { width: 1200, height: 720 } };
await withGame(browser, game, pose).finally(() => browser.close());
