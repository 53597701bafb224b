// Form controls sized for a thumb.

import { h } from "./dom.js";
import { t } from "./words.js";

/** One choice among [value, label] pairs, all in sight. */
export function chips(label, options, chosen, onChoose) {
  const choose = (index) => {
    buttons.forEach((button, other) => button.setAttribute("aria-pressed", other === index));
    onChoose(options[index][0]);
  };
  const buttons = options.map(([value, text], index) =>
    h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => choose(index) }, text),
  );
  return h("div", { class: "chips", role: "group", "aria-label": label }, buttons);
}

/** One choice among [value, label] pairs, in a menu. */
export function menu(label, options, chosen, onChoose) {
  return h(
    "select",
    { "aria-label": label, onchange: (event) => onChoose(options[event.target.selectedIndex][0]) },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}

/** A whole number, typed or stepped, that may begin as null. One that is out of range is marked and passed on, never changed. */
export function stepper(label, value, min, max, onChange, stride = 1) {
  const range = h("span", { class: "range", role: "alert" });
  const mark = () => {
    const wrong = value !== null && (!Number.isInteger(value) || value < min || value > max);
    input.setAttribute("aria-invalid", wrong);
    range.textContent = wrong ? t("range", { min, max }) : "";
  };
  const take = (wanted) => {
    value = wanted;
    mark();
    onChange(value);
  };
  const input = h("input", {
    type: "number",
    inputmode: min >= 0 && "numeric", // an iPhone's number pad has no minus
    value,
    min,
    max,
    "aria-label": label,
    onfocus: () => input.select(),
    // A typed number counts at once: a phone keeps the focus while a disabled Save is tapped.
    oninput: () => take(Number(input.value)),
  });
  const step = (sign, word, by) => {
    const onclick = () => take((input.value = Math.min(max, Math.max(min, Math.round(value) + by))));
    return h("button", { type: "button", "aria-label": `${label}: ${word}`, onclick }, sign);
  };
  mark();
  return h("div", { class: max > 999 ? "stepper wide" : "stepper" }, step("−", t("less"), -stride), input, step("+", t("more"), stride), range);
}

export function toggle(label, checked, onChange) {
  const box = h("input", { type: "checkbox", checked, onchange: () => onChange(box.checked) });
  return h("label", { class: "row" }, h("span", {}, label), box);
}

/** A control under its caption. */
export function field(label, ...controls) {
  return h("div", { class: "field" }, h("span", { class: "caption" }, label), controls);
}

/** A control beside its name. */
export function row(label, control) {
  return h("div", { class: "row" }, h("span", {}, label), control);
}
