// One match: its scores, the buttons that add to them, and its log, live on every phone.
// It is drawn from the last known state and the outbox, and never waits for the back end.

import { IN_APP } from "../common/addresses.js";
import { follow, request } from "../common/api.js";
import { HAS_CAMERA } from "../common/camera.js";
import { fill, h, icon } from "../common/dom.js";
import { guardFinger } from "../common/finger.js";
import { openShare, openSheet } from "../common/frame.js";
import { memory } from "../common/memory.js";
import { t } from "../common/words.js";
import { keptDeal } from "../follow/deal.js";
import { followPlay } from "../follow/screen.js";
import { draftsOf } from "./drafts.js";
import { ending } from "./ending.js";
import { openEntry } from "./entries.js";
import { hear, lastKnown, onHeard, visit } from "./known.js";
import { openRename } from "./names.js";
import { flush, onWrites, waitingIn, writesOf } from "./outbox.js";
import { followRematches } from "./rematch.js";
import { makeScores } from "./scores.js";
import { endMatch, refusal, standingWrites, undo, undoable, waitingLine, writeEntry } from "./writes.js";

export async function showBoard(main, rulesOf, id) {
  const path = `/v1/tallies/${id}`;
  const asked = request("GET", path).then(hear);
  if (!lastKnown(id)) await asked;
  visit(id);
  let tally = lastKnown(id);
  let [live, onMatchChange] = [null, null];
  const rules = rulesOf(tally);
  const { form, title } = rules.tally;
  const drafts = draftsOf(id);

  function edit(begin) {
    if (!document.querySelector("dialog[open]")) onMatchChange = openEntry(id, rules, begin, draw);
  }

  const scores = makeScores(tally, rules, {
    add: (entry) => writeEntry(tally, entry),
    more(side) {
      // Its draft may have been given to the other side since.
      const draft = drafts.get(`side-${side}`);
      if (draft) drafts.keep({ ...draft, values: { ...draft.values, side } });
      edit({ slot: `side-${side}`, entry: { side } });
    },
  });
  const [top, notes, refusals] = ["stack", "stack", "stack refusals"].map((name) => h("div", { class: name }));
  const [link, log] = [h("span", { role: "status" }), h("section", { class: "panel log" })];
  const trouble = h("p", { class: "problem", role: "alert", hidden: true });
  const roundButton = h("button", { class: "primary", onclick: () => edit({ slot: "round", entry: {} }) });
  const followButton = h("button", { class: "follow", onclick: startFollowing });
  const undoButton = h("button", { class: "undo", onclick: () => undo(tally, undoable(tally)) });
  const endButton = h("button", { onclick: () => endMatch(tally) }, icon("flag"), t("end_match"));

  function startFollowing() {
    if (document.querySelector("dialog[open]")) return;
    if (HAS_CAMERA) followPlay(id, rules, draw);
    else openSheet(t("follow"), h("p", {}, t("follow_needs_camera")));
  }

  function logLine(line) {
    const begin = { slot: `line-${line.id}`, line: line.id, entry: line.entry };
    const remarks = [line.corrected && t("corrected"), !line.counted && t("after_end"), drafts.get(begin.slot) && t("draft_note")];
    return h(
      "li",
      { class: line.counted ? null : "void" },
      h(
        "button",
        { class: "plain", onclick: () => edit(begin) },
        h("span", { class: "what" }, line.explanation.map((text) => h("span", {}, text)), remarks.filter(Boolean).map((text) => h("i", {}, text))),
        h("span", { class: "running" }, line.scores.join(line.scores.some((score) => score < 0) ? " · " : "–")),
        icon("edit"),
      ),
    );
  }

  function rejoinButton(side) {
    const onclick = () => (writeEntry(tally, { rejoin: side }, { seen: tally.seq }), guardFinger());
    return h("button", { class: "pointer", onclick }, t("rejoin", { name: tally.names[side] }));
  }

  function drawLog() {
    const undone = tally.undone && h("li", { class: "taken-back" }, h("i", {}, t("undone", { change: tally.undone })));
    const lines = [...tally.log.map(logLine), undone, ...waitingIn(id).map(waitingLine)].filter(Boolean);
    fill(log, h("h2", {}, t("log")), h("ol", {}, lines.reverse())).hidden = !lines.length;
  }

  function drawLink() {
    const waiting = waitingIn(id).length;
    link.textContent = waiting ? t("waiting", { n: waiting }) : { true: t("live"), false: t("reconnecting"), null: t("connecting") }[live];
    link.className = `link ${live === false ? "lost" : live && !waiting ? "live" : "sending"}`;
  }

  function draw() {
    const over = tally.winners.length > 0;
    const [target, begun] = [undoable(tally), drafts.get("round")];
    const correct = ({ key, entry, line }) => edit({ slot: `write-${key}`, replaces: key, entry, line });
    const refused = writesOf(id).filter((write) => write.problem);
    if (over !== top.hasChildNodes() || refused.length > refusals.childElementCount) guardFinger();
    const justEnded = over && !top.hasChildNodes();
    fill(top, over && ending(tally));
    if (justEnded) scrollTo(0, 0);
    scores.update(tally, standingWrites(id).standing);
    fill(
      notes,
      tally.note && h("p", { class: "stake", role: "status" }, tally.note),
      form === "ace" && !over && h("p", { class: "stake" }, t("ace_worth", { points: tally.stake })),
      !waitingIn(id).length && tally.may_rejoin?.map(rejoinButton),
      !memory.lasts(`write.${id}.`) && live === false && h("p", { class: "problem" }, t("keep_open")),
    );
    fill(roundButton, icon(begun ? "edit" : "plus"), begun ? t("resume_round") : t("add_round"));
    roundButton.hidden = ["matchsticks", "wins"].includes(form) || (over && !begun);
    fill(followButton, icon("live"), keptDeal(id).get()?.seen === tally.seq ? t("follow_on") : t("follow")).hidden = !rules.follows || over;
    fill(undoButton, icon("undo"), h("span", {}, target ? `${t("undo")}: ${target.text}` : t("undo"))).disabled = !target;
    endButton.hidden = over;
    fill(refusals, refused.map((write) => refusal(write, correct)));
    drawLog();
    drawLink();
  }

  /** A draft whose line or refused write is gone has no way back in. */
  function dropOrphans() {
    for (const draft of drafts.all().filter(({ open }) => !open)) {
      const held = draft.replaces ? writesOf(id).some(({ key }) => key === draft.replaces) : tally.log.some((line) => line.id === draft.line);
      if ((draft.replaces || draft.line) && !held) drafts.drop(draft);
    }
  }

  onHeard((news) => {
    if (news.id !== id) return;
    [tally, trouble.hidden] = [news, true];
    dropOrphans();
    draw();
    onMatchChange?.();
  });
  onWrites(draw);
  asked.catch((error) => error.passing || Object.assign(trouble, { hidden: false, textContent: error.message }));

  const goal = form === "lives" ? t("lives") : tally.target && (rules.tally.lowest_wins ? t("out_over", { target: tally.target }) : t("to_target", { target: tally.target }));
  const share = !IN_APP && h("button", { onclick: () => openShare(`/tally/${id}`) }, icon("share"), t("share"));
  const heading = h("div", { class: "row heading" }, h("h1", {}, title, goal && h("small", {}, ` ${goal}`)), link);
  document.title = `${title} · handscan`;
  const renameButton = h("button", { onclick: () => openRename(tally) }, icon("edit"), t("names"));
  const lesser = h("div", { class: "buttons small" }, share, renameButton, endButton);
  fill(main, top, heading, trouble, followRematches(id), scores.element, notes, roundButton, followButton, undoButton, lesser, log, refusals);
  draw();
  follow(`${path}/live`, {
    onMessage: hear,
    onStatus(alive) {
      if (alive === live) return;
      live = alive;
      if (alive) flush();
      draw();
    },
  });
  const interrupted = drafts.all().find(({ open }) => open);
  if (interrupted) edit(interrupted);
  if (keptDeal(id).get()?.open) startFollowing();
}
