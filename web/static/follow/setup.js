// What the camera cannot see of a deal: how many play, who leads, and perhaps the trump.

import { suitsOf } from "../common/cards.js";
import { chips, field } from "../common/controls.js";
import { h } from "../common/dom.js";
import { openSheet } from "../common/frame.js";
import { t } from "../common/words.js";

/** @import { Tally } from "../common/types.js" */
/** @typedef {Pick<import("./deal.js").Kept, "players" | "leader" | "trump">} Choices */

/**
 * @param {Tally} tally
 * @param {Choices} before
 * @param {string} label Of the button.
 * @param {(chosen: Choices) => void} onChosen
 * @param {HTMLElement | null} more
 */
export function openSetup({ family, names }, { players, leader, trump }, label, onChosen, more = null) {
  const chosen = { players, leader, trump };
  const choice = (/** @type {keyof Choices} */ name, /** @type {string} */ caption, /** @type {unknown[][]} */ options) =>
    field(caption, chips(caption, options, chosen[name], (/** @type {unknown} */ value) => Object.assign(chosen, { [name]: value })));
  const sheet = openSheet(
    t("follow"),
    h("p", { class: "hint" }, t("follow_tip")),
    choice("players", t("follow_players"), [[2, 2], [4, 4]]),
    choice("leader", t("who_leads"), [...names.entries()]),
    choice("trump", t("trump"), [[null, t("trump_seen")], ...suitsOf(family)]),
    h("button", { class: "primary", onclick: () => sheet.open && (sheet.close(), onChosen(chosen)) }, label),
    more,
  );
}
