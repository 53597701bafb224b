// A round of a game of captures: from photos of the captured piles, or as points counted at the table.

import { chips, row, stepper } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { groupOf } from "../common/shots.js";
import { t } from "../common/words.js";
import { zonePanel } from "../common/zone-view.js";
import { Zone } from "../common/zone.js";

export function pilesForm({ tally, rules, entry, values, changed }) {
  const { game, family, names } = tally;
  const deck = rules.decks[family];
  const { round_total: total } = rules.tally;
  const bySide = (numbers) => names.map((_, side) => numbers?.[side] ?? 0);
  values.typed ??= Boolean(entry.totals);
  values.totals ??= bySide(entry.totals);
  values.sweeps ??= rules.inputs.some(({ name }) => name === "sweeps") ? bySide(entry.sweeps) : null;
  values.groups ??= names.map((_, side) => groupOf(entry.piles?.[side] ?? []));
  const { totals, sweeps, groups } = values;
  const counts = names.map(() => h("p", { class: "count" }));

  const options = { family, pack: () => ({ deck, copies: 1 }), query: () => ({ game, rules: rules.name }), onChange: recount, gathers: true, counted: true };
  const zones = names.map((name, side) => new Zone(name, groups[side], options));

  /** The one pile that is left empty holds whatever the others do not. */
  function restSide() {
    const empty = zones.filter((zone) => !zone.items.length);
    return empty.length === 1 ? zones.indexOf(empty[0]) : -1;
  }

  function drawCounts() {
    const others = deck.length - zones.reduce((sum, zone) => sum + zone.items.length, 0);
    zones.forEach(({ items }, side) => {
      const count = items.length > 0 && t("card_count", { n: items.length });
      fill(counts[side], side === restSide() ? t("the_rest", { n: Math.max(0, others) }) : count);
    });
  }

  function recount() {
    drawCounts();
    changed();
  }

  const counter = (label, numbers, side, most) =>
    stepper(label, numbers[side], 0, most, (number) => {
      numbers[side] = number;
      if (total && numbers === totals && names.length === 2) {
        totals[1 - side] = total - number;
        body.children[1 - side].replaceWith(totalRow(1 - side));
      }
      changed();
    });
  const totalRow = (side) => row(names[side], counter(names[side], totals, side, total ?? 99));
  const body = h("div", { class: "stack" });
  const draw = () =>
    values.typed
      ? fill(body, names.map((_, side) => totalRow(side)))
      : fill(
          body,
          h("p", { class: "hint" }, t("piles_tip")),
          zones.map((zone, side) => zonePanel(zone, [counts[side], sweeps && row(t("sweeps"), counter(t("sweeps"), sweeps, side, 20))])),
        );
  const modes = chips(t("new_entry"), [[false, t("from_piles")], [true, t("type_points")]], values.typed, (value) => {
    values.typed = value;
    draw();
    changed();
  });
  modes.classList.add("even");
  drawCounts();

  return {
    content: [modes, draw()],
    zones,
    doubt: () => !values.typed && zones.map((zone) => zone.doubt).find(Boolean),
    entry() {
      if (values.typed) return totals.some(Boolean) ? { totals } : null;
      if (zones.some((zone) => zone.busy) || zones.every((zone) => !zone.items.length)) return null;
      return { piles: zones.map((zone, side) => (side === restSide() ? null : zone.cards)), sweeps };
    },
  };
}
