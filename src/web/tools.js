// The buttons above the scene, and the legend below it.
import { fitRun, zoomBy } from "./camera.js";
import { byId, element, swatch } from "./dom.js";
import { state, update, watch } from "./state.js";

export const ZOOM_STEP = 1.4;
const MOST_LEGEND_GROUPS = 16;

export const toggleShown = (name) => update({ show: { ...state.show, [name]: !state.show[name] } });

/** The colours, and then those of the markings that this run has. */
function renderLegend() {
  const { data, motion, ghost, log } = state.run;
  const some = (test) => motion.spans.some(test);
  const markings = [
    ["static", "static", some(({ side }) => side.type === "static" && !side.sensor)],
    ["kinematic", "kinematic", some(({ side }) => side.type === "kinematic" && !side.sensor)],
    ["sensor", "sensor", some(({ side }) => side.sensor)],
    ["one-way", "one-way side", some(({ figure }) => figure.face)],
    ["contact", "contact", log.count > 0],
    ["overlap", "filtered overlap", data.overlaps.length > 0],
    ["ghost", "without the mod", ghost],
  ].filter(([, , present]) => present);
  const more = data.groups.length - MOST_LEGEND_GROUPS;
  byId("legend").replaceChildren(
    ...data.groups
      .slice(0, MOST_LEGEND_GROUPS)
      .map(({ name, colour }) => element("li", swatch(colour), element("bdi", name))),
    element("li.gap", more > 0 && `and ${more} more`),
    ...markings.map(([kind, words]) => element("li.marking", swatch(null, kind), words)),
  );
}

export function startTools() {
  byId("zoom-in").onclick = () => zoomBy(ZOOM_STEP);
  byId("zoom-out").onclick = () => zoomBy(1 / ZOOM_STEP);
  byId("fit").onclick = fitRun;
  for (const button of byId("toggles").children) {
    const name = button.dataset.show;
    button.onclick = () => toggleShown(name);
    watch(["show", "selection"], () => {
      button.ariaPressed = String(state.show[name]);
      button.hidden =
        (name === "ghost" && !state.run.ghost) || (name === "follow" && state.selection.length === 0);
    });
  }
  watch([], renderLegend);
}
