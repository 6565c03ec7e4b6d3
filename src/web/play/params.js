// A slider, switch or field for each `carom.param`.
import { byId, element, fill } from "web/base/dom.js";
import { send } from "web/play/server.js";
import { onStatus, status } from "web/play/status.js";
/** @import { Param, Value } from "web/play/server.js" */

/** A slider has at least this many positions, unless it counts in whole numbers. */
const POSITIONS = 100;

/**
 * A bound that the script leaves open lies at zero or at twice the default. The field beside it takes any value.
 * @param {Param} param
 */
function rangeOf(param) {
  const middle = Number(param.default);
  const reach = Math.abs(middle) || 1;
  const [min, max] = [param.min ?? middle - reach, param.max ?? middle + reach];
  const fine = 10 ** Math.floor(Math.log10((max - min || 1) / POSITIONS));
  const whole = [min, max, middle].every(Number.isInteger) && max - min > 2;
  return { min, max, step: whole ? Math.max(1, fine) : fine };
}

/** @type {(param: Param, type: string, read: (input: HTMLInputElement) => Value, more?: object) => HTMLInputElement} */
function control({ name }, type, read, more) {
  const input = Object.assign(document.createElement("input"), { type, ariaLabel: name }, more);
  input.addEventListener(type === "range" ? "input" : "change", () => {
    if (type !== "number" || input.reportValidity()) send("param", name, read(input));
  });
  input.onkeydown = (event) => void (event.key === "Enter" && input.blur());
  return input;
}

/** @param {Param} param */
function controlsOf(param) {
  if (typeof param.default === "boolean")
    return [control(param, "checkbox", (input) => input.checked, { role: "switch" })];
  if (typeof param.default === "string")
    return [control(param, "text", (input) => input.value, { maxLength: 250 })];
  const number = (/** @type {HTMLInputElement} */ input) => input.valueAsNumber;
  const limits = { min: param.min ?? "", max: param.max ?? "", step: "any", required: true };
  return [control(param, "range", number, rangeOf(param)), control(param, "number", number, limits)];
}

/** @param {Param} param */
function paramRow(param) {
  const reset = Object.assign(element("button", "↺"), {
    title: `Back to ${param.default}`,
    ariaLabel: `Reset ${param.name}`,
  });
  reset.onclick = () => send("param", param.name, null);
  return element(
    "li",
    Object.assign(element("bdi", param.name), { title: param.name }),
    ...controlsOf(param),
    reset,
  );
}

/** @type {(row: Element, param: Param) => void} */
function showValue(row, param) {
  const value = String(param.given ?? param.default);
  for (const input of row.querySelectorAll("input")) {
    if (input.type === "checkbox") input.checked = value === "true";
    else if (!input.matches(input.type === "range" ? ":active" : ":focus")) input.value = value;
  }
  row.querySelector("button")?.toggleAttribute("disabled", param.given === undefined);
}

/** @param {Param[]} params */
const declarations = (params) => JSON.stringify(params.map((param) => ({ ...param, given: undefined })));

export function startParams() {
  const list = byId("params");
  onStatus((before) => {
    if (declarations(before.params) !== declarations(status.params))
      fill(list, ...status.params.map(paramRow));
    status.params.forEach((param, i) => showValue(list.children[i], param));
  });
}
