// Finds the records of the log, or of the misses, that hold every term of the search. Words that together are
// a whole name match only that name. Any other word matches within names, and the start of a record's own
// words.
import { bodyLabel, shapeLabel } from "web/run/motion.js";
import { state } from "web/state/state.js";
/** @import { Log } from "web/run/log.js" */
/** @import { Misses } from "web/run/misses.js" */
/** @import { Span } from "web/run/motion.js" */

/** @typedef {Log | Misses} Source */

/**
 * @typedef {object} Term
 * @property {string} text
 * @property {(span: Span) => boolean} names
 * @property {boolean} whole It is a whole name.
 * @property {boolean} quoted
 */

const TOKEN = /["“”]((?:[^"“”\\]|\\.)*)["“”]?|[^\s"“”]+/g;

/**
 * Text without its case, accents and spacing.
 * @param {string} text
 */
const folded = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();

/**
 * The search that finds just this name.
 * @param {string} name
 */
export const quoted = (name) => `"${name.replace(/["“”\\]/g, "\\$&")}"`;

/** @type {WeakMap<Span, { own: string[], layer: string }>} */
const foldedNames = new WeakMap();

/** @param {Span} span */
function namesOf(span) {
  const names = foldedNames.get(span) ?? {
    own: [
      shapeLabel(span),
      bodyLabel(span),
      span.name ?? "",
      `#${span.body}`,
      `${bodyLabel(span)}#${span.body}`,
    ].map(folded),
    layer: folded(span.side.layer ?? ""),
  };
  foldedNames.set(span, names);
  return names;
}

/**
 * In quotes, a body's name leaves out the other bodies on a layer of that name.
 * @param {string} text
 * @param {boolean} inQuotes
 * @param {{ own: Set<string>, layers: Set<string> }} known
 * @returns {Term}
 */
function termOf(text, inQuotes, known) {
  const whole = known.own.has(text) || known.layers.has(text);
  const layers = !(inQuotes && known.own.has(text));
  const names = (/** @type {Span} */ span) => {
    const { own, layer } = namesOf(span);
    return whole
      ? own.includes(text) || (layers && layer === text)
      : own[0].includes(text) || layer.includes(text);
  };
  return { text, names, whole, quoted: inQuotes };
}

/** @param {string} query */
function termsOf(query) {
  const tokens = [...query.matchAll(TOKEN)]
    .map(([word, phrase]) => ({
      text: folded(phrase?.replace(/\\(.)/g, "$1") ?? word),
      inQuotes: phrase !== undefined,
    }))
    .filter(({ text }) => text);
  const all = tokens.length > 0 ? state.run.motion.spans.map(namesOf) : [];
  const known = {
    own: new Set(all.flatMap(({ own }) => own)),
    layers: new Set(all.map(({ layer }) => layer)),
  };
  const terms = [];
  while (tokens.length > 0) {
    const quote = tokens.findIndex(({ inQuotes }) => inQuotes);
    const joined = (/** @type {number} */ count) =>
      tokens
        .slice(0, count)
        .map(({ text }) => text)
        .join(" ");
    let count = quote < 0 ? tokens.length : Math.max(quote, 1);
    while (count > 1 && !known.own.has(joined(count)) && !known.layers.has(joined(count))) count--;
    terms.push(termOf(joined(count), quote === 0, known));
    tokens.splice(0, count);
  }
  return terms;
}

/**
 * A test of whether a record holds a term. Names and flags are looked at once each, not once a record.
 * @param {Source} source
 * @param {Term} term
 * @param {boolean} twice Both of its shapes must have the name.
 * @returns {(index: number) => boolean}
 */
function termTest(source, term, twice) {
  const { motion } = state.run;
  const shapes = new Set(motion.spans.filter(term.names).map((span) => span.shape));
  /** @type {(shape: number, step: number) => boolean} */
  const named = (shape, step) => {
    const span = shapes.has(shape) && motion.spanAt(shape, step);
    return Boolean(span && term.names(span));
  };
  /** @type {boolean[]} */
  const byFlags = [];
  const number = Number(term.text);
  return (index) => {
    const step = source.steps[index];
    const [a, b] = [named(source.a[index], step), named(source.b[index], step)];
    if (term.whole) return twice ? a && b : a || b || (!term.quoted && step === number);
    byFlags[source.flags[index]] ??= ` ${source.words(index)}`.includes(` ${term.text}`);
    return a || b || step === number || byFlags[source.flags[index]];
  };
}

/** @type {WeakMap<Source, { query: string, count: number, indexes: Uint32Array }>} */
const lastSearch = new WeakMap();

/**
 * The indexes of the matching records, rising.
 * @param {Source} source
 */
export function matchesOf(source) {
  const { query } = state;
  const last = lastSearch.get(source);
  if (last?.query === query && last.count === source.count) return last.indexes;
  let indexes = new Uint32Array(source.count).map((_, index) => index);
  const terms = termsOf(query);
  for (const term of terms) {
    const twice = terms.filter(({ text }) => text === term.text).length > 1;
    indexes = indexes.filter(termTest(source, term, twice));
  }
  lastSearch.set(source, { query, count: source.count, indexes });
  return indexes;
}
