// The replay page. Each folder imports only from those before it: base, run, state, scene, panel, controls,
// and then replay or play.
import { showTitle } from "web/controls/heading.js";
import { toggleShown } from "web/controls/tools.js";
import { startViews } from "web/controls/views.js";
import { showBanner } from "web/replay/banner.js";
import { startPlace } from "web/replay/place.js";
import { index, reopen, startWorlds } from "web/replay/worlds.js";

startViews();
showTitle(index, "carom replay");
if (index.worlds.length > 0) {
  // A banner takes the room of the charts, unless it is about one.
  if ((index.message || index.diff) && !index.chart) toggleShown("charts");
  startWorlds();
  startPlace();
} else {
  showBanner({ ...index, message: index.message ?? "The script made no world." }, undefined, reopen);
  document.querySelector("main")?.classList.add("empty");
}
