// The top of the page: the title, the facts of the run, and what was left out of the recording.
import { byId, element, fill } from "web/base/dom.js";
import { counted } from "web/base/util.js";
import { state, watch } from "web/state/state.js";

function renderFacts() {
  const { rules, hz, motion, notices } = state.run;
  byId("facts").textContent = `${rules} rules · ${hz} Hz · ${counted(motion.byBody.size, "body", "bodies")}`;
  fill(byId("notices"), ...notices.map((notice) => element("p.notice", notice)));
}

/**
 * Where room is short, the script's path loses its start before the title loses anything.
 * @param {{ title?: string, script?: string }} names
 * @param {string} kind What the page is, for the browser's tab.
 */
export function showTitle({ title, script }, kind) {
  document.title = `${title ?? script?.replace(/.*\//, "")} · ${kind}`;
  byId("title").title = [title, script].filter(Boolean).join(" · ");
  fill(
    byId("title"),
    title && element("span.test", title),
    script && element("span.path", element("bdi", script)),
  );
}

export function startHeading() {
  watch(["shapes"], renderFacts);
}
