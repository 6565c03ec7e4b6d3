import js from "@eslint/js";
import globals from "globals";

// The page's folders. Each may import only from itself and those before it.
const FOLDERS = ["base", "run", "state", "scene", "panel", "controls", "replay"];

const importsRunOneWay = [...FOLDERS, "play"].map((folder, i) => {
  const allowed = new Set([...FOLDERS.slice(0, Math.min(i, FOLDERS.indexOf("replay"))), folder]);
  const patterns = [{ regex: `^(?!web/(${[...allowed].join("|")})/)` }];
  return { files: [`src/web/${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-shadow": "error",
      "max-lines-per-function": ["error", 40],
      // Names come from scripts and mods, so nothing may parse text as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  ...importsRunOneWay,
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
