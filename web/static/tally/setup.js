// Choosing the game, the players and the target of a new tally. The choices outlive the page.

import { randomKey, request } from "../common/api.js";
import { chips, field, menu } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { memory } from "../common/memory.js";
import { optionControls } from "../common/options.js";
import { t } from "../common/words.js";
import { earlierList } from "./earlier.js";
import { askAndGo } from "./ending.js";
import { nameFields, namesOf } from "./names.js";

export function showSetup(main, games, rulesOf) {
  const form = h("div", { class: "panel stack" });
  /** `asked` is the last request that had no answer, with its key: sent again, it begins no second match. */
  const state = { game: null, rules: {}, sides: null, names: [], options: {}, asked: null, ...memory.get("new-tally") };
  const save = () => memory.set("new-tally", state);
  const chosenGame = () => games.find(({ name }) => name === state.game) ?? games[0];

  function choose(change) {
    change();
    save();
    draw();
  }

  async function begin(settings) {
    const text = JSON.stringify(settings);
    if (state.asked?.text !== text) state.asked = { text, key: randomKey() };
    save();
    const tally = await request("POST", "/v1/tallies", settings, { key: state.asked.key, attempts: 2 });
    state.asked = null;
    save();
    return tally;
  }

  function draw() {
    const game = chosenGame();
    const rules = game.rule_sets.find(({ name }) => name === state.rules[game.name]) ?? game.rule_sets[0];
    const counts = rules.tally.sides;
    const sides = counts.includes(state.sides) ? state.sides : counts[0];
    const options = (state.options[rules.name] ??= {});
    const ruleSets = game.rule_sets.map((set) => [set.name, set.title]);
    const usualNames = Array.from({ length: sides }, (_, side) =>
      ["matchsticks", "melds"].includes(rules.tally.form) ? [t("us"), t("them")][side] : t("player", { n: side + 1 }),
    );
    const start = (event) => {
      const names = namesOf(usualNames, state.names);
      askAndGo(event.currentTarget, () => begin({ game: game.name, rules: rules.name, names, ...options }));
    };
    fill(
      form,
      h("h1", {}, t("new_match")),
      ruleSets.length > 1 && field(t("rules"), menu(t("rules"), ruleSets, rules.name, (name) => choose(() => (state.rules[game.name] = name)))),
      counts.length > 1 && field(t("players"), chips(t("players"), counts.map((count) => [count, count]), sides, (count) => choose(() => (state.sides = count)))),
      field(t("names"), nameFields(usualNames, state.names)),
      optionControls(rules.tally.options, sides, options),
      h("button", { class: "primary", onclick: start }, t("start")),
    );
  }

  for (const kind of ["click", "input", "change"]) form.addEventListener(kind, save);
  draw();
  const choices = chips(t("game"), games.map((each) => [each.name, each.title]), chosenGame().name, (name) => choose(() => (state.game = name)));
  fill(main, choices, form, earlierList(rulesOf));
}
