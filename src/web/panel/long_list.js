// A scrolling list that makes elements only for the rows in sight, so that it can hold millions. A row keeps
// its element while it stays in sight: one replaced between a press and its release would get no click.
import { element } from "web/base/dom.js";
import { clamp } from "web/base/util.js";

/**
 * @typedef {object} Rows
 * @property {(index: number) => HTMLElement} make
 * @property {(row: HTMLElement, index: number) => void} refresh Called for each row at each render.
 */

/** Browsers cap an element's height. Past this, a pixel scrolled stands for several pixels of rows. */
const TALLEST = 8e6;

export class LongList {
  count = 0;
  /** @type {Map<number, HTMLElement>} */
  inSight = new Map();

  /**
   * @param {HTMLElement} box Its style has `--row`, the height of a row.
   * @param {Rows} source
   */
  constructor(box, source) {
    this.box = box;
    this.source = source;
    this.hint = element("p.hint");
    this.rows = element("div.rows");
    this.spacer = element("div", this.hint, this.rows);
    box.append(this.spacer);
    box.addEventListener("scroll", () => this.render());
  }

  get rowHeight() {
    return parseFloat(getComputedStyle(this.box).getPropertyValue("--row"));
  }

  /** Has every row made anew at the next render. */
  clear() {
    this.inSight.clear();
    this.rows.replaceChildren();
  }

  /**
   * @param {number} count
   * @param {string} whenEmpty Stands in for a list of none.
   */
  setCount(count, whenEmpty) {
    this.count = count;
    this.hint.hidden = count > 0;
    this.hint.textContent = count > 0 ? "" : whenEmpty;
    this.render();
  }

  /** Pixels of rows for each pixel scrolled. */
  gearing() {
    const hidden = this.count * this.rowHeight - this.box.clientHeight;
    return Math.max(1, hidden / (TALLEST - this.box.clientHeight));
  }

  render() {
    const { box, rows, inSight, rowHeight } = this;
    this.spacer.style.height = this.count > 0 ? `${Math.min(this.count * rowHeight, TALLEST)}px` : "";
    const top = box.scrollTop * this.gearing();
    const first = Math.max(0, Math.min(Math.floor(top / rowHeight), this.count - 1));
    const end = clamp(first + Math.ceil(box.clientHeight / rowHeight) + 1, 0, this.count);
    for (const [index, row] of inSight) {
      if (index >= first && index < end) continue;
      row.remove();
      inSight.delete(index);
    }
    for (let index = end - 1; index >= first; index--) {
      const row =
        inSight.get(index) ?? rows.insertBefore(this.source.make(index), inSight.get(index + 1) ?? null);
      inSight.set(index, row);
      this.source.refresh(row, index);
    }
    rows.style.top = `${box.scrollTop - (top - first * rowHeight)}px`;
  }

  /**
   * Scrolls a row to the middle, unless it and some rows after it are in sight.
   * @param {number} index
   */
  reveal(index) {
    const { box, rowHeight } = this;
    const offset = index * rowHeight - box.scrollTop * this.gearing();
    if (offset < 0 || offset > box.clientHeight * 0.75)
      box.scrollTop = (index * rowHeight - box.clientHeight / 2) / this.gearing();
    this.render();
  }
}
