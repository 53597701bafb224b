// The sheet in which an entry of the log is made or corrected. The back end says what it is worth.

import { request } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { openSheet } from "../common/frame.js";
import { t } from "../common/words.js";
import { draftsOf } from "./drafts.js";
import { formFor } from "./forms.js";
import { lastKnown } from "./known.js";
import { discard, othersWrote, waitingIn } from "./outbox.js";
import { removeEntry, writeEntry } from "./writes.js";

/**
 * Open the draft in `begin.slot`, or else begin it as `begin` says. `onClose` hears when the sheet
 * goes. Returns the function to call when the match changes.
 */
export function openEntry(id, rules, begin, onClose) {
  const drafts = draftsOf(id);
  const resumed = drafts.get(begin.slot);
  const draft = { ...(resumed ?? { ...begin, values: {}, seen: lastKnown(id).seq }), open: true };
  const { line } = draft;
  let asking = null;
  let kept = Boolean(resumed);
  const [outcome, warning] = [h("div", { role: "status", hidden: true }), h("p", { class: "problem", role: "alert", hidden: true })];

  function say(style, ...content) {
    Object.assign(fill(outcome, content), { className: style, hidden: !style }).setAttribute("aria-busy", false);
  }

  function changed() {
    if (!sheet.open) return;
    kept = true;
    drafts.keep(draft);
    drop.hidden = false;
    judge();
  }

  async function judge() {
    if (!sheet.open) return;
    asking?.abort();
    const { signal } = (asking = new AbortController());
    const [entry, doubt] = [!sheet.querySelector("[aria-invalid=true]") && form.entry(), form.doubt?.()];
    save.disabled = !entry || Boolean(doubt);
    if (doubt) return say("panel result unsure", h("p", { class: "warning" }, doubt));
    if (form.lacks?.()) return say("hint", form.lacks());
    // The back end cannot say what an entry is worth after writes that it has not had.
    if (!entry || waitingIn(id).length) return say("");
    outcome.setAttribute("aria-busy", true);
    const asked = { query: { replacing: line }, signal, attempts: 1 };
    const preview = await request("POST", `/v1/tallies/${id}/preview`, entry, asked).catch((error) => error);
    if (signal.aborted) return;
    if (!(preview instanceof Error)) return say("panel result", preview.explanation.map((text) => h("p", {}, text)));
    // Cards that are too few are still being entered.
    say(preview.passing || preview.code === "card-count" ? "hint" : "problem", preview.passing ? t("will_wait") : preview.message);
    save.disabled = !preview.passing;
  }

  /** Two phones may enter the same round: the second is told, and may then insist. */
  function send(write, entry) {
    const tally = lastKnown(id);
    if (!sheet.open) return;
    if (othersWrote(tally, draft.seen)) {
      draft.seen = tally.seq;
      const last = tally.undo ? t("last_change", { change: tally.undo.text }) : "";
      return Object.assign(warning, { hidden: false, textContent: `${t("others_wrote")} ${last}` });
    }
    write(tally, entry, draft);
    if (draft.replaces) discard({ match: id, key: draft.replaces });
    forget();
  }

  function forget() {
    drafts.drop(draft);
    kept = false;
    sheet.close();
  }

  const form = formFor({ tally: lastKnown(id), rules, entry: draft.entry, values: draft.values, changed, judged: judge });
  const save = h("button", { class: "primary", hidden: Boolean(draft.entry.end) || "rejoin" in draft.entry, onclick: () => send(writeEntry, form.entry()) }, t("save"));
  const remove = line && h("button", { class: "danger", onclick: () => send(removeEntry, draft.entry) }, t("remove_entry"));
  const drop = h("button", { onclick: forget, hidden: !kept }, t("discard_draft"));
  const sheet = openSheet(
    line ? t("correct_entry") : t("new_entry"),
    resumed && h("p", { class: "hint resumed" }, t("resumed")),
    form.content,
    outcome,
    warning,
    save,
    h("div", { class: "buttons small" }, remove, drop),
  );
  const retry = () => (form.zones ?? []).forEach((zone) => zone.busy || !zone.doubt || zone.retry());
  window.addEventListener("online", retry);
  sheet.addEventListener("close", () => {
    window.removeEventListener("online", retry);
    asking?.abort();
    form.zones?.forEach((zone) => zone.stop());
    if (kept) drafts.keep({ ...draft, open: false });
    onClose();
  });
  if (kept) drafts.keep(draft);
  judge();
  return judge;
}
