// Building and finding elements. Text only ever enters the page as text nodes, so no name can be markup.

export const byId = (id) => document.getElementById(id);

/** Makes an element from "tag" or "tag.class.class". Children are nodes or strings; others are left out. */
export function element(description, ...children) {
  const [tag, ...classes] = description.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.filter(Boolean));
  return node;
}

export function swatch(colour, kind = "solid") {
  const node = element(`i.swatch.${kind}`);
  if (colour) node.style.setProperty("--colour", colour);
  return node;
}

/** The colour that the style sheet gives `--name` in the current scheme. */
export const themeColour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

/** Sizes a canvas to its box and clears it. The context it returns draws in CSS pixels. */
export function clearCanvas(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineJoin = context.lineCap = "round";
  return context;
}
