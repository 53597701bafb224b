// A round in which each player counts what is left in their hand: from its photo, or as points.

import { chips, row, stepper } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { groupOf, isBlank } from "../common/shots.js";
import { t } from "../common/words.js";
import { zonePanel } from "../common/zone-view.js";
import { formZone } from "./judged.js";

/** @import { FormParts } from "../common/types.js" */

const [ALL_MELDED, ONE_RUN] = [-10, "chinchon"];
const MOST_POINTS = 200;

/**
 * @param {FormParts} form
 * @param {string} name
 * @param {{group: {shots: object[]}, points: number | string | null}} own The player's values.
 */
function playerForm(form, name, own) {
  const typed = h("div", { class: "stack" });
  const showTyped = () => (typed.hidden = !isBlank(own.group));
  const { zone, worth, pending } = formZone(form, name, own.group, { most: () => form.rules.most_cards, onChange: showTyped });
  const set = (/** @type {number | string} */ points) => {
    own.points = points;
    form.changed();
  };
  const [counter, bonuses] = [h("div"), h("div")];
  const isBonus = () => own.points === ALL_MELDED || own.points === ONE_RUN;
  const drawCounter = () =>
    fill(counter, row(t("points"), stepper(`${t("points")}: ${name}`, isBonus() ? null : own.points, 0, MOST_POINTS, (/** @type {number} */ points) => (set(points), drawBonuses()))));
  const drawBonuses = () =>
    fill(bonuses, chips(name, [[ALL_MELDED, t("minus_ten")], [ONE_RUN, t("chinchon")]], own.points, (/** @type {number | string} */ bonus) => (set(bonus), drawCounter())));
  fill(typed, drawCounter(), drawBonuses());
  showTyped();
  const element = zonePanel(zone, [worth, typed]);
  element.classList.add("brief");
  return {
    element,
    zone,
    lacks: () => isBlank(own.group) && own.points === null && t("no_points_for", { name }),
    hand: () => (isBlank(own.group) ? own.points : pending() ? null : zone.cards),
  };
}

/** @param {FormParts} form */
export function handsForm(form) {
  const { tally, entry, values } = form;
  values.players ??= tally.names.map((_, side) => {
    const hand = entry.hands?.[side] ?? null;
    return Array.isArray(hand) ? { group: groupOf(hand), points: null } : { group: groupOf(), points: hand };
  });
  const isOut = (/** @type {number} */ side) => (entry.hands ? entry.hands[side] === null : tally.out?.includes(side));
  const players = tally.names.map((name, side) => (isOut(side) ? null : playerForm(form, name, values.players[side])));
  const playing = players.filter((player) => player !== null);
  return {
    content: [h("p", { class: "hint" }, t("hands_tip")), playing.map((player) => player.element)],
    zones: playing.map((player) => player.zone),
    doubt: () => playing.map(({ zone }) => zone.doubt && `${zone.label}: ${zone.doubt}`).find(Boolean),
    lacks: () => playing.map((player) => player.lacks()).find(Boolean),
    entry: () => (playing.some((player) => player.hand() === null) ? null : { hands: players.map((player) => player?.hand() ?? null) }),
  };
}
