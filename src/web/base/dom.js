// Building and finding elements. Text only ever enters the page as text nodes, so no name can be markup.

/** @typedef {Node | string | false | 0 | null | undefined} Child All but nodes and text are left out. */

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const node = document.getElementById(id);
  if (!(node instanceof (kind ?? HTMLElement))) throw new Error(`the page has no such element: ${id}`);
  return /** @type {Kind} */ (node);
}

/** @param {string} id */
export const buttonsIn = (id) => [...byId(id).querySelectorAll("button")];

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) =>
  parent.replaceChildren(...children.flatMap((child) => child || []));

/**
 * Makes an element from "tag" or "tag.class.class".
 * @param {string} description
 * @param {Child[]} children
 */
export function element(description, ...children) {
  const [tag, ...classes] = description.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  fill(node, ...children);
  return node;
}

/** @type {(colour: string | null, kind?: string) => HTMLElement} */
export function swatch(colour, kind = "solid") {
  const node = element(`i.swatch.${kind}`);
  if (colour) node.style.setProperty("--colour", colour);
  return node;
}

/**
 * Sizes a canvas to its box and clears it. The context it returns draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function clearCanvas(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineJoin = context.lineCap = "round";
  return context;
}

/** @type {(width: number, height: number) => OffscreenCanvasRenderingContext2D} */
export const scratchContext = (width, height) =>
  /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
