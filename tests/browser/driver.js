// Runs carom in a scratch folder, and drives the pages that it writes as a person would.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browser.js";

export const CAROM = resolve(process.env.CAROM ?? "build/carom");

export const folder = mkdtempSync(join(tmpdir(), "carom-"));
cpSync(new URL("scenes", import.meta.url), folder, { recursive: true });

export let browser;
before(async () => (browser = await launchBrowser()));
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Returns what it printed. */
export function carom(words, expectedStatus = 0) {
  const { status, stdout, stderr } = spawnSync(CAROM, words.split(" "), { cwd: folder, encoding: "utf8" });
  assert.equal(status, expectedStatus, stdout + stderr);
  return stdout + stderr;
}

/** Opens a file for `use`, and fails if the page logs anything, throws, or asks for any other resource. */
export async function withPage(place, use, options = {}) {
  const [file, fragment = ""] = place.split("#");
  const url = pathToFileURL(join(folder, file)).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const faults = [];
  page.setDefaultTimeout(20000);
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    const asked = request.url();
    if (asked.split("#")[0] !== url && !asked.startsWith("data:")) faults.push(`asked for ${asked}`);
  });
  try {
    await page.goto(`${url}#${fragment}`);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

export const stepOf = async (page) => Number(await page.inputValue("#scrubber"));

export const scrubTo = (page, step) => page.fill("#scrubber", String(step));

/** The box on the page round a canvas's pixels of one colour, or null if there are none. */
export function findColour(page, colour, selector = "#scene") {
  return page.locator(selector).evaluate((canvas, wanted) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const rgb = [1, 3, 5].map((at) => parseInt(wanted.slice(at, at + 2), 16));
    let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
    for (let i = 0; i < data.length; i += 4) {
      if (data[i + 3] < 150 || rgb.some((value, n) => Math.abs(data[i + n] - value) > 3)) continue;
      const [x, y] = [(i / 4) % canvas.width, Math.floor(i / 4 / canvas.width)];
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
    }
    const origin = canvas.getBoundingClientRect();
    const middle = { x: origin.x + (left + right) / 2, y: origin.y + (top + bottom) / 2 };
    return right < 0 ? null : { ...middle, width: right - left, height: bottom - top };
  }, colour);
}

/** Where the legend's group of this name is drawn, or null. */
export async function findGroup(page, name) {
  const swatch = page.locator("#legend li", { hasText: name }).locator(".swatch");
  return findColour(page, await swatch.evaluate((node) => node.style.getPropertyValue("--colour")));
}

/** Where marks in one of the style sheet's colours are drawn, or null. */
export async function findMarks(page, name, selector) {
  const read = (variable) => getComputedStyle(document.body).getPropertyValue(variable);
  return findColour(page, await page.evaluate(read, `--${name}`), selector);
}

export async function clickGroup(page, name) {
  const { x, y } = await findGroup(page, name);
  await page.mouse.click(x, y);
}

export const rowsOf = async (page) =>
  (await page.locator("#list .row").allInnerTexts()).map((row) => row.replace(/\s+/g, " "));

/** The text of a part of the page, on one line. */
export const textOf = async (page, selector) => (await page.innerText(selector)).replace(/\s+/g, " ").trim();

export const near = (value, wanted, slack) =>
  assert.ok(Math.abs(value - wanted) <= slack, `${value} is not within ${slack} of ${wanted}`);

/** The page in a folder of artifacts whose name holds some words, by default the first. */
export function pageIn(artifacts, words = "") {
  const names = readdirSync(join(folder, artifacts)).filter((name) => name.endsWith(".html"));
  return join(
    artifacts,
    names.find((name) => name.includes(words.replaceAll(" ", "-"))),
  );
}
