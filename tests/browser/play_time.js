// Prints one figure of `carom play` in Chromium, for the benchmark.
//
//   node play_time.js frames|key|save SCRIPT [OPTION...]
import { appendFileSync } from "node:fs";
import { launchBrowser } from "./browser.js";
import { withGame } from "./play_driver.js";

const [figure, ...words] = process.argv.slice(2);
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** The time just after the paint that first shows other output. */
const outputPainted = () =>
  new Promise((done) => {
    const painted = () => setTimeout(() => done(performance.timeOrigin + performance.now()));
    const observer = new MutationObserver(() => (observer.disconnect(), painted()));
    observer.observe(document.getElementById("output"), { childList: true });
  });

/** The median milliseconds from an action, which returns its own time, to the script's answer on screen. */
async function latency(page, count, act) {
  const times = [];
  for (let i = 0; i < count; i++) {
    await page.waitForTimeout(100 + 3 * i);
    await page.evaluate(`void (window.painted = (${outputPainted})())`);
    const began = await act();
    times.push((await page.evaluate("window.painted")) - began);
  }
  return median(times);
}

const FIGURES = {
  /** Frames a second that show a new step, over half a minute. */
  frames: (page) =>
    page.evaluate(async () => {
      const clock = document.getElementById("clock");
      const end = performance.now() + 30000;
      let frames = 0;
      for (let last = ""; (await new Promise(requestAnimationFrame)) < end; last = clock.textContent)
        if (clock.textContent !== last) frames++;
      return frames / 30;
    }),

  /** Frames of 1/60 s. The script must print when "a" is pressed. */
  async key(page) {
    await page.evaluate(() =>
      addEventListener("keyup", (event) => (window.pressed = performance.timeOrigin + event.timeStamp)),
    );
    const press = () => page.keyboard.press("a").then(() => page.evaluate("window.pressed"));
    return ((await latency(page, 21, press)) * 60) / 1000;
  },

  /** Seconds. The script must print something. */
  async save(page) {
    const save = () => (appendFileSync(words[0], "\n"), performance.timeOrigin + performance.now());
    return (await latency(page, 7, save)) / 1000;
  },
};

const browser = await launchBrowser();
console.log(await withGame(browser, { words }, FIGURES[figure]).finally(() => browser.close()));
