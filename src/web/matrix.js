// The table of verdicts between layers, as it stood in this step. A click on a cell gives its reason.
import { byId, element } from "./dom.js";
import { verdictBlock } from "./pair.js";
import { state, watch } from "./state.js";
import { pairKey } from "./util.js";
import { verdictKind, verdictWords } from "./verdicts.js";

const CELL_MARKS = { collide: "●", silent: "■", sense: "○", nothing: "·" };
const MATRIX_KEY = {
  collide: "push and notify",
  silent: "push only",
  sense: "notify only",
  nothing: "nothing",
};

function layerVerdict(era, row, column) {
  const layers = [era.layers[row], era.layers[column]];
  const [a, b] = layers.map((layer) => state.run.data.sides[layer.side - 1]);
  const names = layers.map((layer) => layer.name);
  return { names, verdict: state.run.verdicts.ofSides(era, a, b, names) };
}

function matrixCell(era, row, column, modded) {
  const { names, verdict } = layerVerdict(era, row, column);
  if (!verdict) return element("td", "?");
  const kind = verdictKind(verdict);
  const cell = element(`td.${kind}`, { a: "◀", b: "▲" }[verdict.pushes] ?? CELL_MARKS[kind]);
  cell.title = `${names.join(" and ")}: ${verdictWords(verdict, names)}`;
  cell.classList.toggle("modded", modded.has(pairKey(row + 1, column + 1)));
  return cell;
}

function matrixTable(era) {
  const modded = new Set(era.modded.map((cell) => pairKey(...cell)));
  const heading = ({ name }) => element("th", element("bdi", name));
  const rows = era.layers.map((layer, row) =>
    element("tr", heading(layer), ...era.layers.map((_, column) => matrixCell(era, row, column, modded))),
  );
  return element(
    "table",
    element("thead", element("tr", element("th"), ...era.layers.map(heading))),
    element("tbody", ...rows),
  );
}

function matrixKey(era, table) {
  const entry = (kind, mark, words) => element("li", element(`span.${kind}`, mark), words);
  return element(
    "ul.key",
    ...Object.entries(MATRIX_KEY).map(
      ([kind, words]) => table.querySelector(`.${kind}`) && entry(kind, CELL_MARKS[kind], words),
    ),
    /[◀▲]/.test(table.tBodies[0].textContent) && entry("arrows", "◀ ▲", "pushes only that side"),
    era.modded.length > 0 && entry("modded", "\u00a0", "changed by a mod"),
  );
}

function renderMatrix(era) {
  const table = matrixTable(era);
  const reason = element("div", element("p.hint", "Click a cell for its reason."));
  table.onclick = ({ target }) => {
    if (target.tagName !== "TD") return;
    const { names, verdict } = layerVerdict(era, target.parentNode.sectionRowIndex, target.cellIndex - 1);
    table.querySelector(".chosen")?.classList.remove("chosen");
    target.classList.add("chosen");
    reason.replaceChildren(element("h3", names.join(" and ")), verdictBlock(verdict, names));
  };
  const caption = era.caption + (era.from > 0 ? `, from step ${era.from}.` : ".");
  byId("matrix").replaceChildren(
    element("p.hint", caption),
    element("div.table", table),
    matrixKey(era, table),
    reason,
  );
}

export function startMatrix() {
  let shown;
  watch(["tab", "step"], () => {
    byId("matrix").hidden = state.tab !== "matrix";
    const era = state.run.verdicts.eraAt(state.step);
    if (state.tab === "matrix" && era !== shown) renderMatrix((shown = era));
  });
}
