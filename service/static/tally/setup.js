// Choosing the game, the players and the target of a new tally; and this phone's earlier ones.

import { request } from "../common/api.js";
import { chips, field, menu } from "../common/controls.js";
import { fill, h, recent } from "../common/dom.js";
import { toast } from "../common/frame.js";
import { optionControls } from "../common/options.js";
import { language, t } from "../common/words.js";

const tallies = recent("tally", 12);

/** Keep a match in this phone's list: its address is the only way back to it. */
export function remember(tally, title) {
  const { id, names, scores, created } = tally;
  tallies.add(id, { id, title, names, scores, created });
}

export async function beginTally(settings, button) {
  button.disabled = true;
  try {
    location.assign(`/tally/${(await request("POST", "/v1/tallies", settings)).id}?lang=${language}`);
  } catch (error) {
    toast(error.message);
  }
  button.disabled = false;
}

export function showSetup(main, games) {
  const form = h("div", { class: "panel stack" });
  const typed = [];
  let game, rules, sides, options;

  function choose(newGame, newRules = newGame.rule_sets[0]) {
    [game, rules] = [newGame, newRules];
    [sides, options] = [rules.tally.sides[0], {}];
    draw();
  }

  const usualName = (side) => (rules.tally.form === "matchsticks" ? [t("us"), t("them")][side] : t("player", { n: side + 1 }));

  function nameInput(side) {
    const oninput = (event) => (typed[side] = event.target.value);
    const label = t("name_of", { n: side + 1 });
    return h("input", { value: typed[side], placeholder: usualName(side), maxlength: 40, autocomplete: "off", "aria-label": label, oninput });
  }

  function draw() {
    const counts = rules.tally.sides;
    const ruleSets = game.rule_sets.map((set) => [set.name, set.title]);
    const seats = Array.from({ length: sides }, (_, side) => side);
    const start = (event) => {
      const names = seats.map((side) => typed[side]?.trim() || usualName(side));
      beginTally({ game: game.name, rules: rules.name, names, ...options }, event.currentTarget);
    };
    const setSides = (count) => {
      sides = count;
      draw();
    };
    fill(
      form,
      h("h1", {}, t("new_match")),
      ruleSets.length > 1 && field(t("rules"), menu(t("rules"), ruleSets, rules.name, (name) => choose(game, game.rule_sets.find((set) => set.name === name)))),
      counts.length > 1 && field(t("players"), chips(t("players"), counts.map((count) => [count, count]), sides, setSides)),
      field(t("names"), h("div", { class: "names" }, seats.map(nameInput))),
      optionControls(rules.tally.options, sides, options),
      h("button", { class: "primary", onclick: start }, t("start")),
    );
  }

  choose(games[0]);
  fill(main, chips(t("game"), games.map((each) => [each, each.title]), game, (each) => choose(each)), form, earlierMatches());
}

function earlierMatches() {
  const links = tallies.list().map(({ id, title, names, scores, created }) =>
    h(
      "a",
      { class: "earlier", href: `/tally/${id}` },
      h("span", { class: "row" }, h("b", {}, title), h("span", { class: "hint" }, new Date(created).toLocaleDateString(language))),
      names.map((name, side) => `${name} ${scores[side]}`).join(" · "),
    ),
  );
  return links.length > 0 && h("section", { class: "panel" }, h("h2", {}, t("earlier")), links);
}
