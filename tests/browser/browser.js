import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

const OFFLINE_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Starts $CHROMIUM, or the chromium on the PATH, headless. */
export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  return chromium.launch({ executablePath, args: OFFLINE_FLAGS });
}
