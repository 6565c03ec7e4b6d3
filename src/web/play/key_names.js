// LÖVE's names for a browser's keys.

/** @type {Record<string, string>} By `code`, where that is not the name already. Punctuation is as in the US. */
const BY_CODE = {
  ...{ Enter: "return", ContextMenu: "application", MetaLeft: "lgui", MetaRight: "rgui" },
  ...{ ShiftLeft: "lshift", ShiftRight: "rshift", ControlLeft: "lctrl", ControlRight: "rctrl" },
  ...{ AltLeft: "lalt", AltRight: "ralt", NumpadEnter: "kpenter", NumpadEqual: "kp=", NumpadComma: "kp," },
  ...{
    NumpadAdd: "kp+",
    NumpadSubtract: "kp-",
    NumpadMultiply: "kp*",
    NumpadDivide: "kp/",
    NumpadDecimal: "kp.",
  },
};
/** @type {Record<string, string>} */
const PUNCTUATION = {
  ...{ Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\", Semicolon: ";" },
  ...{ Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/" },
};
const NAMED_AS_CODE =
  /^(Space|Escape|Backspace|Tab|Insert|Delete|Home|End|Page(Up|Down)|(Caps|Num|Scroll)Lock|Pause|PrintScreen|F(1?\d|2[0-4]))$/;

/**
 * A key that types no Latin letter or ASCII sign, as on a Cyrillic layout, is named for its place instead.
 * @param {KeyboardEvent} event
 * @returns {string | undefined}
 */
export function keyName({ code, key, shiftKey }) {
  const [, kind, rest] = /^(Arrow|Digit|Numpad|Key)(Up|Down|Left|Right|\w)$/.exec(code) ?? [];
  if (code in BY_CODE) return BY_CODE[code];
  if (NAMED_AS_CODE.test(code)) return code.toLowerCase();
  if (kind && kind !== "Key") return (kind === "Numpad" ? "kp" : "") + rest.toLowerCase();
  if (/^[a-z]$/i.test(key) || (!shiftKey && /^[!-`]$/.test(key))) return key.toLowerCase();
  return rest?.toLowerCase() ?? PUNCTUATION[code];
}
