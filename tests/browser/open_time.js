// Prints the milliseconds from asking a running Chromium for a page to its first painted scene: the median of three.
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browser.js";

const browser = await launchBrowser();
const times = [];
for (let i = 0; i < 3; i++) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(process.argv[2]).href);
  await page.waitForSelector("#frame-note:not(:empty)");
  const painted = () =>
    new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  times.push(await page.evaluate(painted));
  await page.close();
}
await browser.close();
console.log(Math.round(times.sort((a, b) => a - b)[1]));
