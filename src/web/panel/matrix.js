// The table of verdicts between layers, as it stood in this step. A chosen cell gives its reason.
import { byId, element, fill } from "web/base/dom.js";
import { clamp, pairKey } from "web/base/util.js";
import { verdictBlock } from "web/panel/tags.js";
import { MIRRORED, verdictKind, verdictWords } from "web/run/verdicts.js";
import { state, update, watch } from "web/state/state.js";
/** @import { Era, Outcome } from "web/run/data.js" */

const CELL_MARKS = { collide: "●", silent: "■", sense: "○", nothing: "·" };
const MATRIX_KEY = {
  collide: "push and notify",
  silent: "push only",
  sense: "notify only",
  nothing: "nothing",
};
/** @type {Record<string, number[]>} By key, the rows and columns to move. */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Enter: [0, 0],
  " ": [0, 0],
};

/**
 * Gives a function that tells of a cell: its layers' names, its verdict, and its outcome before any mod.
 * @param {Era} era
 */
function cellReader(era) {
  const modded = new Map(era.modded.map(([a, b, before]) => [pairKey(a - 1, b - 1), before]));
  return (/** @type {number} */ row, /** @type {number} */ column) => {
    const layers = [era.layers[row], era.layers[column]];
    const names = layers.map((layer) => layer.name);
    const sides = layers.map((layer) => state.run.motion.sides[layer.side - 1]);
    const old = modded.get(pairKey(row, column));
    /** @type {Outcome | undefined} */
    const before = old && row > column ? { ...old, pushes: MIRRORED[old.pushes] } : old;
    const was = before && `Without the mod it was “${verdictWords(before, names)}”.`;
    return { names, was, verdict: state.run.verdicts.ofSides(era, sides, names) };
  };
}

/** @param {ReturnType<ReturnType<typeof cellReader>>} told */
function matrixCell({ names, was, verdict }) {
  if (!verdict) return element("td", "?");
  const kind = verdictKind(verdict);
  const cell = element(
    `td.${kind}`,
    verdict.pushes === "a" ? "◀" : verdict.pushes === "b" ? "▲" : CELL_MARKS[kind],
  );
  cell.title =
    cell.ariaLabel = `${names.join(" and ")}: ${verdictWords(verdict, names)}.${was ? ` ${was}` : ""}`;
  cell.classList.toggle("modded", Boolean(was));
  return cell;
}

/** @param {Era} era */
function matrixTable(era) {
  const read = cellReader(era);
  const heading = (/** @type {{ name: string }} */ { name }) =>
    Object.assign(element("th", element("bdi", name)), { title: name });
  const rows = era.layers.map((layer, row) =>
    element("tr", heading(layer), ...era.layers.map((_, column) => matrixCell(read(row, column)))),
  );
  const head = element("thead", element("tr", element("th"), ...era.layers.map(heading)));
  return Object.assign(element("table", head, element("tbody", ...rows)), {
    role: "grid",
    ariaLabel: "Verdicts",
  });
}

/** @type {(era: Era, table: HTMLElement) => HTMLElement} */
function matrixKey(era, table) {
  /** @type {(kind: string, mark: string, words: string) => HTMLElement} */
  const entry = (kind, mark, words) => element("li", element(`span.${kind}`, mark), words);
  return element(
    "ul.key",
    ...Object.entries(CELL_MARKS).map(
      ([kind, mark]) => table.querySelector(`.${kind}`) && entry(kind, mark, Reflect.get(MATRIX_KEY, kind)),
    ),
    /[◀▲]/.test(table.lastChild?.textContent ?? "") && entry("arrows", "◀ ▲", "pushes only that side"),
    era.modded.length > 0 && entry("modded", "\u00a0", "changed by a mod"),
  );
}

/** @param {Era} era */
function renderTable(era) {
  const table = matrixTable(era);
  const caption = era.caption + (era.from > 0 ? `, from step ${era.from}.` : ".");
  const reason = element("div.reason-box");
  fill(
    byId("matrix"),
    element("p.hint", caption),
    element("div.table", table),
    matrixKey(era, table),
    reason,
  );
}

/** @param {Era} era */
function renderChoice(era) {
  const matrix = byId("matrix");
  const { row = 0, column = 0 } = state.cell ?? {};
  const focused = matrix.querySelector("td:focus");
  const cell = matrix.querySelector("tbody")?.rows[row]?.cells[column + 1];
  matrix.querySelector(".chosen")?.classList.remove("chosen");
  matrix.querySelector("td[tabindex]")?.removeAttribute("tabindex");
  // Tab stops at one cell, and the arrow keys move on from there.
  (cell ?? matrix.querySelector("td"))?.setAttribute("tabindex", "0");
  const box = element("div.reason-box", element("p.hint", "Click a cell for its reason."));
  if (cell && state.cell) {
    const { names, verdict, was } = cellReader(era)(row, column);
    cell.classList.add("chosen");
    if (focused) cell.focus();
    fill(box, element("h3", names.join(" and ")), was && element("p.was", was), verdictBlock(verdict, names));
  }
  matrix.querySelector(".reason-box")?.replaceWith(box);
}

/**
 * Chooses the cell that an event came from, or a neighbour of it.
 * @type {(event: Event, move: number[]) => void}
 */
function choose(event, [down, right]) {
  const cell = event.target;
  if (!(cell instanceof HTMLTableCellElement) || cell.tagName !== "TD") return;
  const line = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const last = line.cells.length - 2;
  event.preventDefault();
  event.stopPropagation();
  update({
    cell: {
      row: clamp(line.sectionRowIndex + down, 0, last),
      column: clamp(cell.cellIndex - 1 + right, 0, last),
    },
  });
}

export function startMatrix() {
  /** @type {Era | undefined} */
  let shown;
  byId("matrix").onclick = (event) => choose(event, [0, 0]);
  byId("matrix").onkeydown = (event) => void (event.key in MOVES && choose(event, MOVES[event.key]));
  watch(["tab", "step", "shapes"], () => {
    byId("matrix").hidden = state.tab !== "matrix";
    const era = state.run.verdicts.eraAt(state.step);
    if (state.tab !== "matrix" || era === shown) return;
    renderTable((shown = era));
    renderChoice(era);
  });
  watch(["cell"], () => state.tab === "matrix" && shown && renderChoice(shown));
}
