// What a player does to a tally, as writes for the outbox; and how those that wait are shown.

import { h } from "../common/dom.js";
import { guardFinger } from "../common/finger.js";
import { confirm } from "../common/frame.js";
import { t } from "../common/words.js";
import { discard, enqueue, insist, waitingIn } from "./outbox.js";

/** An entry in words, until the back end has said what it is worth. */
function inWords({ names }, entry) {
  const name = names[entry.side];
  if (entry.end) return t("end_match");
  if (entry.piles) return t("round_of_piles");
  if (entry.tables || entry.hands) return t("round_of_cards");
  if ("rejoin" in entry) return t("rejoins", { name: names[entry.rejoin] });
  if (entry.totals) return entry.totals.map((points, side) => `${names[side]} ${points < 0 ? "" : "+"}${points}`).join("; ");
  if (entry.falta) return `${name}: ${t("falta")}`;
  return "melded" in entry || "ace" in entry ? t("went_out", { name }) : `${name} +${entry.points ?? 1}`;
}

/** Add an entry, or correct the one at `line`. */
export function writeEntry(tally, entry, { line = null, seen = null } = {}) {
  const text = inWords(tally, entry);
  const how = line ? { method: "PUT", path: `/entries/${line}`, text: t("correction", { entry: text }) } : { method: "POST", path: "/entries", text };
  enqueue(tally.id, { ...how, entry, line, seen });
}

export function removeEntry(tally, entry, { line, seen }) {
  enqueue(tally.id, { method: "DELETE", path: `/entries/${line}`, text: t("removal", { entry: inWords(tally, entry) }), seen });
}

export function rename(tally, names) {
  enqueue(tally.id, { method: "PUT", path: "/names", names, text: `${t("names")}: ${names.join(", ")}` });
}

/** The writes that wait and that no waiting undo takes back; and whether one reaches into the log. */
export function standingWrites(match) {
  const standing = [];
  let reachesLog = false;
  for (const write of waitingIn(match).filter(({ names }) => !names)) {
    if (!write.change) standing.push(write);
    else if (standing.at(-1)?.key === write.change) standing.pop();
    else reachesLog = true;
  }
  return { standing, reachesLog };
}

/** What Undo would take back, {change, text}, or null. */
export function undoable(tally) {
  const { standing, reachesLog } = standingWrites(tally.id);
  const last = standing.at(-1);
  return last ? { change: last.key, text: last.text } : reachesLog ? null : tally.undo;
}

/** Take back `target`. Straight after another undo, by any phone, this may be one too many: so ask. */
export function undo(tally, { change, text }) {
  const takeBack = () => enqueue(tally.id, { method: "POST", path: "/undo", change, about: text, text: `${t("undo")}: ${text}` });
  const last = waitingIn(tally.id).at(-1);
  const undone = last ? last.about : tally.undone;
  if (undone) confirm(t("undo"), [t("undone", { change: undone }), t("undo_too", { change: text })], t("take_back"), takeBack);
  else takeBack();
}

export function endMatch(tally) {
  confirm(t("end_match"), [t("end_how")], t("end_now"), () => writeEntry(tally, { end: true }));
}

export function waitingLine(write) {
  return h("li", { class: "unsent" }, h("span", { class: "what" }, h("span", {}, write.text), h("i", {}, t("unsent"))));
}

/** A refused write, and the ways to deal with it. `onCorrect` opens its entry in a sheet. */
export function refusal(write, onCorrect) {
  const way = (label, action) => h("button", { onclick: () => (action(write), guardFinger()) }, label);
  const stale = write.problem.code === "stale-log";
  return h(
    "div",
    { class: "problem stack", role: "alert" },
    h("p", {}, h("b", {}, t("not_saved", { change: write.text })), h("br"), write.problem.message),
    h(
      "div",
      { class: "buttons small" },
      !(stale && write.change) && way(stale ? t("save_anyway") : t("retry"), insist),
      write.entry && !write.entry.end && way(t("correct"), onCorrect),
      way(t("discard"), discard),
    ),
  );
}
