// One match: its scores, the buttons that add to them, and its log, live on every phone.

import { follow, request } from "../common/api.js";
import { fill, h, icon } from "../common/dom.js";
import { openShare, toast } from "../common/frame.js";
import { language, t } from "../common/words.js";
import { openEntry } from "./entries.js";
import { matchsticks } from "./matchsticks.js";
import { beginTally, remember } from "./setup.js";

export async function showBoard(main, games, id) {
  const path = `/v1/tallies/${id}`;
  let tally = await request("GET", path);
  let before = tally.scores;
  const game = games.find(({ name }) => name === tally.game);
  const rules = game.rule_sets.find(({ name }) => name === tally.rules);
  const { form, taps } = rules.tally;
  const title = rules.tally.title;
  const board = h("div", { class: "stack" });
  const link = h("span", { class: "link", role: "status" });
  let writes = Promise.resolve();

  function receive(news) {
    if (news.seq <= tally.seq) return;
    [before, tally] = [tally.scores, news];
    draw();
  }

  /** Writes go one at a time, in the order of the taps. `expect()` is the log that the player saw. */
  function write(method, suffix, body, expect = () => null) {
    const sent = writes.then(() => request(method, path + suffix, body, { query: { expect: expect() } })).then(receive);
    writes = sent.catch(() => {});
    return sent;
  }

  const complain = (error) => toast(error.code === "offline" ? t("not_saved") : error.message);
  const add = (entry) => write("POST", "/entries", entry).catch(complain);
  const undo = () => write("POST", "/undo", undefined, () => tally.seq).catch(complain);
  const edit = (line, draft) => openEntry({ rules, path, write, current: () => tally }, line, draft);

  function sticksSide(name, side) {
    const over = tally.winners.length > 0;
    const adder = (points, attributes, ...content) =>
      h("button", { disabled: over, "aria-label": `${name} +${points}`, onclick: () => add({ side, points }), ...attributes }, content);
    const sticks = matchsticks(tally.scores[side], tally.target, before[side]);
    return h(
      "div",
      { class: "side", "data-side": side },
      adder(taps[0], { class: "sticks", "aria-label": null }, h("b", { class: "name" }, name), h("span", { class: "score" }, tally.scores[side]), sticks),
      h("div", { class: "points" }, taps.map((points) => adder(points, {}, `+${points}`))),
      h("button", { disabled: over, "aria-label": `${name}: ${t("more_points")}`, onclick: () => edit(null, { side }) }, t("more_points")),
    );
  }

  function scoreRow(name, side) {
    const score = tally.scores[side];
    const goal = form === "lives" ? rules.tally.start : tally.target;
    const won = h("button", { disabled: tally.winners.length > 0, "aria-label": `${name} +1`, onclick: () => add({ side }) }, "+1");
    return h(
      "li",
      { "data-side": side, class: form === "lives" && score === 0 ? "out" : null },
      h("b", { class: "name" }, name),
      h("span", { class: score === before[side] ? "score" : "score new" }, score),
      taps.length > 0 && won,
      goal && h("progress", { max: goal, value: score, "aria-hidden": true }),
    );
  }

  function ending() {
    const { game, rules, names, options } = tally;
    const winners = new Intl.ListFormat(language).format(tally.winners.map((side) => names[side]));
    const again = (event) => beginTally({ game, rules, names, ...options }, event.currentTarget);
    return h(
      "div",
      { class: "panel ending row" },
      h("h2", {}, t("victory", { names: winners })),
      h("button", { onclick: again }, t("rematch")),
    );
  }

  function logLine(line) {
    const notes = [line.corrected && t("corrected"), !line.counted && t("after_end")].filter(Boolean);
    return h(
      "li",
      { class: line.counted ? null : "void" },
      h(
        "button",
        { class: "plain", onclick: () => edit(line, line.entry) },
        h("span", { class: "what" }, line.explanation.map((text) => h("span", {}, text)), notes.map((note) => h("i", {}, note))),
        h("span", { class: "running" }, line.scores.join("–")),
        icon("edit"),
      ),
    );
  }

  function draw() {
    const over = tally.winners.length > 0;
    const rounds = form !== "matchsticks" && form !== "wins";
    fill(
      board,
      over && ending(),
      form === "matchsticks"
        ? h("div", { class: "sides" }, tally.names.map(sticksSide))
        : h("ol", { class: taps.length ? "panel scores wins" : "panel scores" }, tally.names.map(scoreRow)),
      tally.note && h("p", { class: "stake", role: "status" }, tally.note),
      form === "ace" && !over && h("p", { class: "stake" }, t("ace_worth", { points: tally.stake })),
      rounds && !over && h("button", { class: "primary", onclick: () => edit(null, {}) }, icon("plus"), t("add_round")),
      h(
        "div",
        { class: "buttons" },
        h("button", { disabled: !tally.can_undo, onclick: undo }, icon("undo"), t("undo")),
        h("button", { onclick: () => openShare(`/tally/${id}`) }, icon("share"), t("share")),
      ),
      tally.log.length > 0 &&
        h("section", { class: "panel log" }, h("h2", {}, t("log")), h("ol", { reversed: true }, tally.log.map(logLine).reverse())),
    );
    remember(tally, title);
  }

  const goal = form === "lives" ? t("lives") : tally.target && t("to_target", { target: tally.target });
  document.title = `${title} · handscan`;
  fill(main, h("div", { class: "row" }, h("h1", {}, title, goal && h("small", {}, ` ${goal}`)), link), board);
  draw();
  follow(`${path}/live`, {
    onMessage: receive,
    onStatus(live) {
      link.textContent = live ? t("live") : t("reconnecting");
      link.classList.toggle("lost", !live);
    },
  });
}
