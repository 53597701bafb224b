// The sheet in which an entry of the log is made or corrected. The server says what it is worth.

import { request } from "../common/api.js";
import { chips, field, row, stepper } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { openSheet } from "../common/frame.js";
import { t } from "../common/words.js";
import { pilesForm } from "./piles.js";

// A form takes {tally, rules, draft, changed} and returns {content, entry()}, and perhaps
// `doubt()`. `entry()` is null until the form is complete.

/** Builds a form whose controls each set one field of the entry. */
function fieldsForm(defaults, controls) {
  return ({ tally, draft, changed }) => {
    const entry = { ...defaults, ...draft };
    const set = (name) => (value) => {
      entry[name] = value;
      changed();
    };
    const who = (label, name, ...more) => field(label, chips(label, [...more, ...tally.names.entries()], entry[name], set(name)));
    return { content: controls({ tally, entry, set, who }), entry: () => (entry.side == null ? null : entry) };
  };
}

function pointsControls({ tally, entry, set, who }) {
  const points = h("div");
  const draw = () => fill(points, row(t("points"), stepper(t("points"), entry.points, 1, 99, set("points"))));
  const falta = () => {
    set("points")(tally.stake);
    draw();
  };
  return [who(t("who_scored"), "side"), draw(), tally.stake > 0 && h("button", { onclick: falta }, t("falta", { points: tally.stake }))];
}

const FORMS = {
  matchsticks: fieldsForm({ points: 5 }, pointsControls),
  points: fieldsForm({ points: 7 }, pointsControls),
  wins: fieldsForm({}, ({ who }) => who(t("who_won"), "side")),
  ace: fieldsForm({ ace: null }, ({ who }) => [who(t("who_went_out"), "side"), who(t("who_laid_ace"), "ace", [null, t("nobody")])]),
  lives: fieldsForm({ melded: 9 }, ({ entry, set, who }) => [
    who(t("who_went_out"), "side"),
    field(t("cards_melded"), chips(t("cards_melded"), [[9, 9], [10, 10]], entry.melded, set("melded"))),
  ]),
  piles: pilesForm,
};

/** Open the sheet for `line` of the log, or for a new entry if `line` is null. */
export function openEntry({ rules, path, write, current }, line, draft) {
  // Two phones may enter the same round: the second is told, and may then insist.
  let seen = current().seq;
  let asked = 0;
  const outcome = h("div", { role: "status", hidden: true });
  const say = (style, ...content) => Object.assign(fill(outcome, content), { className: style, hidden: !style });

  async function changed() {
    const [entry, doubt, mine] = [form.entry(), form.doubt?.(), ++asked];
    save.disabled = true;
    if (doubt) return say("panel result unsure", h("p", { class: "warning" }, doubt));
    if (!entry) return say("");
    const preview = await request("POST", `${path}/preview`, entry, { query: { replacing: line?.id } }).catch((error) => error);
    if (mine !== asked) return;
    if (preview instanceof Error) say("problem", preview.message);
    else say("panel result", preview.explanation.map((text) => h("p", {}, text)));
    save.disabled = preview instanceof Error && preview.code !== "offline";
  }

  async function send(method, entry) {
    save.disabled = true;
    try {
      await write(method, line ? `/entries/${line.id}` : "/entries", entry, () => seen);
      sheet.close();
    } catch (error) {
      if (error.code === "stale-log") seen = current().seq;
      say("problem", error.code === "offline" ? t("not_saved") : error.message);
      save.disabled = !form.entry() || Boolean(form.doubt?.());
    }
  }

  const save = h("button", { class: "primary", onclick: () => send(line ? "PUT" : "POST", form.entry()) }, t("save"));
  const remove = line && h("button", { class: "danger", onclick: () => send("DELETE") }, t("remove_entry"));
  // Today's stake says nothing of an earlier entry.
  const tally = line ? { ...current(), stake: null } : current();
  // A round of piles may also have been entered at one tap, as a win.
  const kind = rules.tally.form === "piles" && "side" in draft ? "wins" : rules.tally.form;
  const form = FORMS[kind]({ tally, rules, draft, changed });
  const sheet = openSheet(line ? t("correct_entry") : t("new_entry"), form.content, outcome, save, remove);
  changed();
}
