// Takes the manual's picture of `carom play`, with the tutorial's game. From the top of a checkout:
//
//   node tests/browser/play_picture.js
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser } from "./browser.js";
import { withGame } from "./play_driver.js";

const cwd = mkdtempSync(join(tmpdir(), "carom-"));
writeFileSync(join(cwd, "hop.lua"), /-- hop\.lua\n[^`]*/.exec(readFileSync("docs/tutorial.md", "utf8"))[0]);
writeFileSync(
  join(cwd, "hop.input"),
  "carom input 1\n1 press right\n50 press space\n55 release space\n130 end\n",
);

async function pose(page) {
  await page.fill("#params [type=range]", "400");
  await page.waitForSelector("#again");
  await page.fill("#scrubber", "78");
  await page.click("[data-show=trails]");
  await page.click("#zoom-in");
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "docs/play.png" });
}

const browser = await launchBrowser();
const game = { cwd, words: ["hop.lua", "--input", "hop.input"], viewport: { width: 1100, height: 700 } };
await withGame(browser, game, pose).finally(() => browser.close());
rmSync(cwd, { recursive: true });
