// A round of a game of captures: from photos of the captured piles, or as points counted at the table.

import { chips, field, row, stepper } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { groupOf } from "../common/shots.js";
import { t } from "../common/words.js";
import { zonePanel } from "../common/zone-view.js";
import { cantesMenu } from "./cantes.js";
import { formZone } from "./judged.js";

export function pilesForm(form) {
  const { tally, rules, entry, values, changed } = form;
  const { family, names } = tally;
  const deck = rules.decks[family];
  const { round_total: total, extras } = rules.tally;
  const bySide = (numbers) => names.map((_, side) => numbers?.[side] ?? 0);
  values.typed ??= Boolean(entry.totals);
  values.totals ??= bySide(entry.totals);
  values.sweeps ??= rules.inputs.some(({ name }) => name === "sweeps") ? bySide(entry.sweeps) : null;
  values.groups ??= names.map((_, side) => groupOf(entry.piles?.[side] ?? []));
  values.cantes ??= extras.includes("cantes") ? names.map((_, side) => entry.cantes?.[side] ?? []) : null;
  values.last ??= entry.last ?? null;
  const { totals, sweeps, groups, cantes } = values;
  const counts = names.map(() => h("p", { class: "count" }));

  const options = { scored: false, onChange: drawCounts, gathers: () => true, counted: true };
  const zones = names.map((name, side) => formZone(form, name, groups[side], options).zone);
  const isOdd = (zone) => rules.scores_pile && zone.photographed && !zone.busy && zone.items.length % 2 > 0;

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

  const counter = (label, numbers, side, most) =>
    stepper(label, numbers[side], 0, most, (number) => {
      numbers[side] = number;
      if (total && numbers === totals && names.length === 2) {
        totals[1 - side] = total - number;
        body.children[1 - side].replaceWith(totalRow(1 - side));
      }
      changed();
    });
  const totalRow = (side) => row(names[side], counter(names[side], totals, side, total ?? (cantes ? 999 : 99)));
  const cantesRow = (side) => row(t("cantes"), cantesMenu(rules, `${t("cantes")}: ${names[side]}`, cantes[side], (sung) => ((cantes[side] = sung), changed())));
  const last = extras.includes("last") && field(t("who_took_last"), chips(t("who_took_last"), [...names.entries()], values.last, (side) => ((values.last = side), changed())));
  const lacksLast = () => last && values.last === null && (values.typed ? totals[0] > 0 && totals[0] === totals[1] : zones.some((zone) => zone.items.length));
  const body = h("div", { class: "stack" });
  const draw = () =>
    values.typed
      ? fill(body, names.map((_, side) => totalRow(side)), cantes && h("p", { class: "hint" }, t("totals_tip")))
      : fill(
          body,
          h("p", { class: "hint" }, t("piles_tip")),
          zones.map((zone, side) => zonePanel(zone, [counts[side], sweeps && row(t("sweeps"), counter(t("sweeps"), sweeps, side, 20)), cantes && cantesRow(side)])),
        );
  const modes = chips(t("new_entry"), [[false, t("from_piles")], [true, t("type_points")]], values.typed, (value) => {
    values.typed = value;
    draw();
    changed();
  });
  modes.classList.add("even");
  drawCounts();

  return {
    content: [modes, draw(), last],
    lacks: () => lacksLast() && t("who_took_last"),
    zones,
    doubt: () => !values.typed && zones.map((zone) => zone.doubt || (isOdd(zone) && t("odd_pile", { zone: zone.label }))).find(Boolean),
    entry() {
      if (lacksLast()) return null;
      const more = values.last === null ? {} : { last: values.last };
      if (values.typed) return totals.some(Boolean) ? { totals, ...more } : null;
      if (zones.some((zone) => zone.busy) || zones.every((zone) => !zone.items.length)) return null;
      return { piles: zones.map((zone, side) => (side === restSide() ? null : zone.cards)), ...(sweeps && { sweeps }), ...(cantes && { cantes }), ...more };
    },
  };
}
