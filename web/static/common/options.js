// What a table agrees before a match, drawn from the rule set's declaration.

import { chips, field, row, stepper, toggle } from "./controls.js";
import { fill, h } from "./dom.js";
import { t } from "./words.js";

/** A control for each option that a table of `players` has. They write into `chosen`, by name. */
export function optionControls(options, players, chosen) {
  return options.map((option) => {
    if (option.players.length && !option.players.includes(players)) {
      delete chosen[option.name];
      return null;
    }
    if (option.kind === "number" && option.offered.length < 2 && !option.most) return null;
    const { name, kind, label, choices } = option;
    const value = name in chosen ? chosen[name] : option.default;
    const set = (wanted) => (chosen[name] = wanted);
    if (kind === "flag") return toggle(label, value, set);
    return field(label, kind === "choice" ? chips(label, choices, value, set) : numberControl(option, value, set));
  });
}

function numberControl({ label, offered, most }, value, set) {
  const [other, stride] = [h("div"), most > 999 ? 100 : 1];
  const type = (start) => fill(other, row(t("target"), stepper(t("target"), set(start), 1, most, set, stride)));
  const choose = (wanted) => (wanted === "other" ? type(Math.max(...offered) + 10 * stride) : (set(wanted), fill(other)));
  const numbers = [...offered.map((each) => [each, each ?? t("no_target")]), ...(most ? [["other", t("other")]] : [])];
  if (!offered.includes(value)) type(value);
  return [chips(label, numbers, offered.includes(value) ? value : "other", choose), other];
}
