// The fields for the sides' names, and the sheet that changes them during a match.

import { h } from "../common/dom.js";
import { openSheet } from "../common/frame.js";
import { t } from "../common/words.js";
import { rename } from "./writes.js";

/**
 * A field for each of the `usual` names, which writes into `typed`.
 * @param {string[]} usual
 * @param {string[]} typed
 */
export function nameFields(usual, typed) {
  const fields = usual.map((placeholder, side) => {
    const oninput = () => (typed[side] = input.value);
    const input = h("input", { value: typed[side], placeholder, maxlength: 40, autocomplete: "off", "aria-label": t("name_of", { n: side + 1 }), oninput });
    return input;
  });
  return h("div", { class: "names" }, fields);
}

/**
 * @param {string[]} usual
 * @param {string[]} typed
 */
export const namesOf = (usual, typed) => usual.map((name, side) => typed[side]?.trim() || name);

/** @param {import("../common/types.js").Tally} tally */
export function openRename(tally) {
  const typed = [...tally.names];
  const twins = h("p", { class: "problem", role: "alert", hidden: true }, t("same_names"));
  const save = () => {
    const names = namesOf(tally.names, typed);
    twins.hidden = new Set(names).size === names.length;
    if (!sheet.open || !twins.hidden) return;
    if (names.some((name, side) => name !== tally.names[side])) rename(tally, names);
    sheet.close();
  };
  const sheet = openSheet(t("rename"), nameFields(tally.names, typed), twins, h("button", { class: "primary", onclick: save }, t("save")));
}
