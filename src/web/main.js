// The replay page. Each folder imports only from those before it: base, run, state, scene, panel, controls,
// and then replay or play.
import { byId } from "web/base/dom.js";
import { showTitle } from "web/controls/heading.js";
import { toggleShown } from "web/controls/tools.js";
import { startViews } from "web/controls/views.js";
import { showBanner } from "web/replay/banner.js";
import { startPlace } from "web/replay/place.js";
import { index, reopen, startWorlds } from "web/replay/worlds.js";

const LEAST_STAGE = 320;

startViews();
showTitle(index, "carom replay");
if (index.worlds.length > 0) {
  startWorlds();
  startPlace();
  // Under a long banner the charts give their room to the scene, unless the banner is about one of them.
  const squeezed =
    getComputedStyle(byId("stage")).flexGrow !== "0" && byId("stage").clientHeight < LEAST_STAGE;
  if (squeezed && !index.chart) toggleShown("charts");
} else {
  showBanner({ ...index, message: index.message ?? "The script made no world." }, undefined, reopen);
  document.querySelector("main")?.classList.add("empty");
}
