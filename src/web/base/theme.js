// The colours of the reader's scheme, for the canvases and, as variables, for the style sheets.
import style from "web/base/style.json";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export const theme = { ...style.light };

/** @type {(colour: string, opacity: number) => string} */
export const faded = (colour, opacity) =>
  colour +
  Math.round(opacity * 255)
    .toString(16)
    .padStart(2, "0");

function applyScheme() {
  Object.assign(theme, darkScheme.matches ? style.dark : style.light);
  for (const [name, value] of Object.entries({ ...theme, font: style.font }))
    document.documentElement.style.setProperty(`--${name}`, value);
}

/** @param {() => void} changed Called after the scheme changes. */
export function startTheme(changed) {
  applyScheme();
  darkScheme.addEventListener("change", applyScheme);
  darkScheme.addEventListener("change", changed);
}
