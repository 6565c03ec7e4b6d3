import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

const OFFLINE_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const inFirefox = process.env.CAROM_BROWSER === "firefox";

const onPath = (name) => execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();

/** Starts $CHROMIUM or, if $CAROM_BROWSER is "firefox", $FIREFOX, headless. By default they are on the PATH. */
export function launchBrowser() {
  // This channel drives an unpatched Firefox, through WebDriver BiDi.
  if (inFirefox)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: onPath(process.env.FIREFOX ?? "firefox-esr"),
    });
  return chromium.launch({ executablePath: onPath(process.env.CHROMIUM ?? "chromium"), args: OFFLINE_FLAGS });
}
