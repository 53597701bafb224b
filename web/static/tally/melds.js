// A round of a game of melds: each side's table from its photos, or its points as counted.

import { chips, row, stepper, toggle } from "../common/controls.js";
import { fill, h, icon } from "../common/dom.js";
import { groupOf, isBlank, picked } from "../common/shots.js";
import { t } from "../common/words.js";
import { zonePanel } from "../common/zone-view.js";
import { formZone } from "./judged.js";

/** @import { FormParts, Mark } from "../common/types.js" */

const MOST_POINTS = 9995;
const FLAGS = ["out", "no_morto"];

/** @param {number | Record<string, any> | undefined} table A side's part of an entry. */
function valuesOf(table) {
  const { melds = [], hand = [], out = false, no_morto = false } = typeof table === "object" ? table : {};
  const marks = melds.flatMap((/** @type {string[]} */ cards, /** @type {number} */ number) => cards.map((card, place) => ({ ...picked(card), group: `${number}`, place })));
  const typed = typeof table === "number";
  return { typed, points: typed ? table : null, melds: { shots: marks.length ? [{ photo: null, marks }] : [] }, hand: groupOf(hand), out, no_morto };
}

/**
 * @param {FormParts} form
 * @param {string} name
 * @param {Record<string, any>} own The side's values.
 */
function sideForm(form, name, own) {
  const labelOf = (/** @type {string} */ wanted) => form.rules.inputs.find((/** @type {{name: string}} */ input) => input.name === wanted).label;
  const melds = formZone(form, t("melds"), own.melds, { melds: () => true });
  const hand = formZone(form, labelOf("hand"), own.hand, { scored: false, gathers: () => true });
  const body = h("div", { class: "stack" });
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) => {
    own[key] = value;
    form.changed();
  };

  function draw() {
    if (own.typed) return fill(body, row(t("points"), stepper(`${t("points")}: ${name}`, own.points, -MOST_POINTS, MOST_POINTS, set("points"), 5)));
    const handPanel = () => zonePanel(hand.zone, null);
    const opener = h("button", { onclick: () => opener.replaceWith(handPanel()) }, icon("plus"), hand.zone.label);
    return fill(body, zonePanel(melds.zone, melds.worth), isBlank(own.hand) ? opener : handPanel(), h("div", {}, FLAGS.map((flag) => toggle(labelOf(flag), own[flag], set(flag)))));
  }

  const modes = chips(name, [[false, t("from_cards")], [true, t("type_points")]], own.typed, (/** @type {boolean} */ typed) => (set("typed")(typed), draw()));
  modes.classList.add("even");
  const zones = [melds.zone, hand.zone];
  return {
    element: h("section", { class: "stack side-form", "aria-label": name }, h("h2", {}, name), modes, draw()),
    zones,
    doubt: () => !own.typed && zones.map((zone) => zone.doubt && `${name}: ${zone.doubt}`).find(Boolean),
    /** A side that was forgotten must not count as one that scored nothing. */
    lacks: () => (own.typed ? own.points === null : isBlank(own.melds) && isBlank(own.hand)) && t("no_cards_in", { zone: name }),
    table() {
      if (own.typed) return own.points;
      if (melds.pending() || hand.pending()) return null;
      const laid = melds.zone.rows.map((/** @type {{items: Mark[]}} */ { items }) => items.map((item) => item.card));
      return { melds: laid, ...(hand.zone.cards.length > 0 && { hand: hand.zone.cards }), out: own.out, no_morto: own.no_morto };
    },
  };
}

/** @param {FormParts} form */
export function meldsForm(form) {
  const { tally, entry, values } = form;
  values.sides ??= tally.names.map((_, side) => valuesOf((entry.tables ?? entry.totals)?.[side]));
  const sides = tally.names.map((name, side) => sideForm(form, name, values.sides[side]));
  const lacks = () => sides.map((side) => side.lacks()).find(Boolean);
  return {
    content: [h("p", { class: "hint" }, t("melds_tip")), sides.map((side) => side.element)],
    zones: sides.flatMap((side) => side.zones),
    doubt: () => sides.map((side) => side.doubt()).find(Boolean),
    lacks,
    entry() {
      const tables = sides.map((side) => side.table());
      return lacks() || tables.includes(null) ? null : { tables };
    },
  };
}
