// The replay page. carom.replay.page joins this module and all that it imports into one script, so
// imports are by name and without "as", and no two modules declare the same top-level name.
import { byId } from "./dom.js";
import { startHeading } from "./heading.js";
import { startKeys } from "./keys.js";
import { startMatrix } from "./matrix.js";
import { startPair } from "./pair.js";
import { startPlace } from "./place.js";
import { startPointer } from "./pointer.js";
import { startRecords } from "./records.js";
import { readJson } from "./run.js";
import { startScene } from "./scene.js";
import { update } from "./state.js";
import { startTimeline } from "./timeline.js";
import { startTools } from "./tools.js";
import { startTransport } from "./transport.js";

function start(index) {
  if (index.worlds.length === 0) {
    document.querySelector("main").replaceChildren();
    return startHeading({ ...index, message: index.message ?? "The script made no world." });
  }
  // Views run in this order. Those that measure their boxes come after those that can resize them.
  startHeading(index);
  startTools();
  startPair();
  startTransport();
  startMatrix();
  startRecords();
  startTimeline();
  startScene();
  startPointer();
  startKeys();
  startPlace(index);
  const repaint = () => update({ surface: {} });
  new ResizeObserver(repaint).observe(byId("stage"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
}

start(readJson("index"));
