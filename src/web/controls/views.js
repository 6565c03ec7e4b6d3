// Starts all that shows a run, for a replay or a live view. Nothing is drawn until `showRun` gives it one.
import { byId } from "web/base/dom.js";
import { startTheme } from "web/base/theme.js";
import { startCharts } from "web/controls/charts.js";
import { startHeading } from "web/controls/heading.js";
import { startKeys } from "web/controls/keys.js";
import { startTimeline } from "web/controls/timeline.js";
import { startTools } from "web/controls/tools.js";
import { startTransport } from "web/controls/transport.js";
import { startMatrix } from "web/panel/matrix.js";
import { startRecords } from "web/panel/records.js";
import { startSelection } from "web/panel/selection.js";
import { startPointer } from "web/scene/pointer.js";
import { startScene } from "web/scene/scene.js";
import { update } from "web/state/state.js";

export function startViews() {
  const repaint = () => update({ surface: {} });
  startTheme(repaint);
  // Views run in this order. Those that measure their boxes come after those that can resize them.
  startHeading();
  startTools();
  startSelection();
  startTransport();
  startMatrix();
  startRecords();
  startCharts();
  startTimeline();
  startScene();
  startPointer();
  startKeys();
  new ResizeObserver(repaint).observe(byId("stage"));
}
