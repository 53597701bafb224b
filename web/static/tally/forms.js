// The forms of an entry, by the name that a rule set's keeper gives.
//
// A form takes {tally, rules, entry, values, changed, judged}. It begins from `entry`, keeps all that the
// player sets in `values`, and returns {content, entry()}, and perhaps `doubt()`, `lacks()` and
// `zones`. `entry()` is null until the form is complete. It calls `judged` when that may have
// changed without the player's doing.

import { chips, field, row, stepper } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { handsForm } from "./hands.js";
import { meldsForm } from "./melds.js";
import { pilesForm } from "./piles.js";

/** Builds a form whose controls each set one value. */
function fieldsForm(defaults, controls, toEntry = (values) => ({ ...values })) {
  return ({ tally, rules, entry, values, changed }) => {
    Object.assign(values, { ...defaults, ...entry, ...values });
    const set = (name) => (value) => {
      values[name] = value;
      changed();
    };
    const who = (label, name, ...more) => field(label, chips(label, [...more, ...tally.names.entries()], values[name], set(name)));
    return { content: controls({ extras: rules.tally.extras, values, set, who }), entry: () => (values.side == null ? null : toEntry(values)) };
  };
}

function pointsControls({ extras, values, set, who }) {
  const points = h("div");
  const draw = () => fill(points, !values.falta && row(t("points"), stepper(t("points"), values.points, 1, 99, set("points"))));
  const kinds = [[false, t("points")], [true, t("falta")]];
  return [
    who(t("who_scored"), "side"),
    extras.includes("falta") && chips(t("new_entry"), kinds, Boolean(values.falta), (falta) => (set("falta")(falta), draw())),
    draw(),
    extras.includes("cards") && [
      row(t("cards_scored"), stepper(t("cards_scored"), values.cards ?? 0, 0, 21, set("cards"))),
      h("p", { class: "hint" }, t("cards_scored_tip")),
    ],
  ];
}

const pointsEntry = ({ side, points, falta, cards }) => (falta ? { side, falta } : cards ? { side, points, cards } : { side, points });

const FORMS = {
  matchsticks: fieldsForm({ points: 5 }, pointsControls, pointsEntry),
  points: fieldsForm({ points: 7 }, pointsControls, pointsEntry),
  wins: fieldsForm({}, ({ who }) => who(t("who_won"), "side")),
  ace: fieldsForm({ ace: null }, ({ who }) => [who(t("who_went_out"), "side"), who(t("who_laid_ace"), "ace", [null, t("nobody")])]),
  lives: fieldsForm({ melded: 9 }, ({ values, set, who }) => [
    who(t("who_went_out"), "side"),
    field(t("cards_melded"), chips(t("cards_melded"), [[9, 9], [10, 10]], values.melded, set("melded"))),
  ]),
  piles: pilesForm,
  melds: meldsForm,
  hands: handsForm,
};

export function formFor(about) {
  const { form } = about.rules.tally;
  if (about.entry.end) return { content: h("p", {}, t("ended_here")), entry: () => null };
  if ("rejoin" in about.entry) return { content: h("p", {}, t("rejoins", { name: about.tally.names[about.entry.rejoin] })), entry: () => null };
  // A round of piles may also have been entered at one tap, as a win.
  return FORMS[form === "piles" && "side" in about.entry ? "wins" : form](about);
}
