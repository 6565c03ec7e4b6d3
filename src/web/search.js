// Finds the records of the log, or of the misses, that hold every word of the search.
import { shapeLabel } from "./motion.js";
import { state } from "./state.js";

const lastSearch = new WeakMap();

const folded = (text) => text.normalize("NFKC").toLowerCase();

/** A test of whether a record holds a word. Names and flags are looked at once each, not once a record. */
function wordTest(source, word) {
  const { motion } = state.run;
  const holds = (span) =>
    word === `#${span.body}` || folded(`${shapeLabel(span)} ${span.side.layer ?? ""}`).includes(word);
  const shapes = new Set(motion.spans.filter(holds).map((span) => span.shape));
  const named = (shape, step) =>
    shapes.has(shape) && (motion.byShape.get(shape).length === 1 || holds(motion.spanAt(shape, step)));
  const byFlags = [];
  const number = Number(word);
  return (index) => {
    const step = source.steps[index];
    byFlags[source.flags[index]] ??= source
      .words(index)
      .split(" ")
      .some((own) => own.startsWith(word));
    return (
      byFlags[source.flags[index]] ||
      step === number ||
      named(source.a[index], step) ||
      named(source.b[index], step)
    );
  };
}

/** The indexes of the matching records, rising. */
export function matchesOf(source) {
  if (lastSearch.get(source)?.query !== state.query) {
    let indexes = new Uint32Array(source.count).map((_, index) => index);
    for (const word of folded(state.query).match(/\S+/g) ?? [])
      indexes = indexes.filter(wordTest(source, word));
    lastSearch.set(source, { query: state.query, indexes });
  }
  return lastSearch.get(source).indexes;
}
