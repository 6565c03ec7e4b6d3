// The top of the page: the title, the choice of world, the failure, and what was left out of the recording.
import { byId, element } from "./dom.js";
import { goTo } from "./place.js";
import { state, watch } from "./state.js";
import { counted } from "./util.js";

function renderHeading() {
  const { data, motion, number } = state.run;
  byId("world").value = number;
  const facts = [`${data.rules} rules`, `${data.hz} Hz`, counted(motion.byBody.size, "body", "bodies")];
  byId("facts").textContent = facts.join(" · ");
  byId("notices").replaceChildren(...data.notices.map((notice) => element("p.notice", notice)));
}

export function startHeading(index) {
  document.title = `${index.title} · carom replay`;
  byId("title").textContent = byId("title").title = index.title;
  byId("message").textContent = index.message ?? "";
  byId("message").hidden = !index.message;
  const chooser = byId("world");
  index.worlds.forEach((name, i) => chooser.add(new Option(name, i + 1)));
  chooser.hidden = index.worlds.length < 2;
  chooser.onchange = () => goTo({ world: Number(chooser.value), step: 0 });
  watch([], renderHeading);
}
