// A scrolling list that makes elements only for the rows in sight, so that it can hold millions.
import { element } from "./dom.js";
import { clamp } from "./util.js";

/** As in the style sheet. */
const ROW_HEIGHT = 28;
/** Browsers cap an element's height. Past this, a pixel of the scroll bar stands for more than one of rows. */
const TALLEST = 8e6;

export class LongList {
  constructor(box) {
    this.box = box;
    this.rows = element("div.rows");
    this.spacer = element("div", this.rows);
    box.append(this.spacer);
    box.addEventListener("scroll", () => this.render());
    this.show(0, null, "");
  }

  /** makeRow(index) gives a row's element. `whenEmpty` stands in for a list of none. */
  show(count, makeRow, whenEmpty) {
    Object.assign(this, { count, makeRow, whenEmpty });
    this.spacer.style.height = `${Math.min(count * ROW_HEIGHT, TALLEST)}px`;
    this.render();
  }

  /** Pixels of rows for each pixel scrolled. */
  gearing() {
    const hidden = this.count * ROW_HEIGHT - this.box.clientHeight;
    return Math.max(1, hidden / (TALLEST - this.box.clientHeight));
  }

  render() {
    const { box, rows } = this;
    if (this.count === 0) return rows.replaceChildren(element("p.hint", this.whenEmpty));
    const top = box.scrollTop * this.gearing();
    const first = clamp(Math.floor(top / ROW_HEIGHT), 0, this.count - 1);
    const length = Math.min(Math.ceil(box.clientHeight / ROW_HEIGHT) + 1, this.count - first);
    const focused = [...rows.children].indexOf(document.activeElement);
    rows.replaceChildren(...Array.from({ length }, (_, i) => this.makeRow(first + i)));
    rows.firstChild.style.marginTop = `${box.scrollTop - (top - first * ROW_HEIGHT)}px`;
    rows.children[focused]?.focus({ preventScroll: true });
  }

  /** Scrolls a row to the middle, unless it and some rows after it are in sight. */
  reveal(index) {
    const { box } = this;
    const offset = index * ROW_HEIGHT - box.scrollTop * this.gearing();
    if (offset < 0 || offset > box.clientHeight * 0.75) {
      box.scrollTop = (index * ROW_HEIGHT - box.clientHeight / 2) / this.gearing();
    }
    this.render();
  }
}
