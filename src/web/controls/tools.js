// The buttons above the scene, and the legend below it.
import { buttonsIn, byId, element, fill, swatch } from "web/base/dom.js";
import style from "web/base/style.json";
import { fitRun, toggleFollowing, zoomBy } from "web/state/camera.js";
import { state, update, watch } from "web/state/state.js";
/** @import { Shown } from "web/state/state.js" */

export const ZOOM_STEP = 1.4;

/** @param {keyof Shown} name */
export const toggleShown = (name) => update({ show: { ...state.show, [name]: !state.show[name] } });

/** The colours, and then those of the markings that this run has. */
function renderLegend() {
  const { motion, log, misses } = state.run;
  const solids = motion.spans.filter(({ side }) => !side.sensor);
  const markings = {
    static: solids.some(({ side }) => side.type === "static") && "static",
    kinematic: solids.some(({ side }) => side.type === "kinematic") && "kinematic",
    sensor: solids.length < motion.spans.length && "sensor",
    "one-way": motion.spans.some(({ figure }) => figure.face) && "one-way side",
    contact: (log.count > 0 || state.live) && "contact",
    overlap: misses.overlaps.length > 0 && "filtered overlap",
    ghost: state.ghost?.label,
  };
  const more = motion.groups.length - style.legend_groups;
  fill(
    byId("legend"),
    ...motion.groups
      .slice(0, style.legend_groups)
      .map(({ name, colour }) => element("li", swatch(colour), element("bdi", name))),
    element("li.gap", more > 0 && `and ${more} more`),
    ...Object.entries(markings).map(
      ([kind, words]) => words && element("li.marking", swatch(null, kind), words),
    ),
  );
}

export function startTools() {
  byId("zoom-in").onclick = () => zoomBy(ZOOM_STEP);
  byId("zoom-out").onclick = () => zoomBy(1 / ZOOM_STEP);
  byId("fit").onclick = fitRun;
  for (const button of buttonsIn("toggles").filter(({ dataset }) => dataset.show)) {
    const name = /** @type {keyof Shown} */ (button.dataset.show);
    button.onclick = () => toggleShown(name);
    watch(["show", "ghost"], () => {
      button.ariaPressed = String(state.show[name]);
      button.hidden = name === "ghost" && !state.ghost;
    });
  }
  const follow = byId("follow", HTMLButtonElement);
  follow.onclick = toggleFollowing;
  watch(["followed", "selection"], () => {
    follow.ariaPressed = String(state.followed !== null);
    follow.disabled = state.followed === null && state.selection.length === 0;
  });
  watch(["shapes", "ghost"], renderLegend, { throttled: true });
}
