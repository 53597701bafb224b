// Choosing the game of a new table; and the tables that this browser has sat at.

import { addressOf } from "../common/addresses.js";
import { randomKey } from "../common/api.js";
import { chips, field } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { optionControls } from "../common/options.js";
import { language, t } from "../common/words.js";
import { actionButton, nameField } from "./parts.js";
import { ask, goTo, rememberedSeats, seatPath } from "./seat.js";

const AT_ONCE = 20;

export async function showSetup(main, allGames) {
  const unlisted = rememberedSeats();
  const { shared, earlier } = await listNext();
  const games = allGames.filter((each) => each.rule_sets[0].play);
  const choices = h("div", { class: "stack" });
  let game, rules, players, options;
  let bots = 0;

  const counts = () => rules.play.players;

  async function listNext() {
    const seats = unlisted.slice(0, AT_ONCE);
    const { shared, tables } = await ask("list", { seats: seats.map(({ id, secret }) => ({ id, secret })) }, { attempts: 2 });
    unlisted.splice(0, AT_ONCE);
    return { shared, earlier: tables.flatMap((table, index) => (table ? { ...seats[index], ...table } : [])) };
  }

  function choose(newGame, newRules = newGame.rule_sets[0]) {
    [game, rules, options] = [newGame, newRules, {}];
    seat(counts().includes(players) ? players : counts()[0]);
  }

  function seat(count) {
    [players, bots] = [count, shared && !(bots && bots === players - 1) ? Math.min(bots, count - 1) : count - 1];
    draw();
  }

  function numberChips(label, numbers, chosen, onChoose) {
    return numbers.length > 1 && field(label, chips(label, numbers.map((n) => [n, n]), chosen, onChoose));
  }

  function draw() {
    const ruleSets = game.rule_sets.map((set) => [set, set.title]);
    fill(
      choices,
      ruleSets.length > 1 && field(t("rules"), chips(t("rules"), ruleSets, rules, (set) => choose(game, set))),
      numberChips(t("seat_count"), counts(), players, seat),
      shared && numberChips(t("computer_count"), [...Array(players).keys()], bots, (count) => (bots = count)),
      optionControls(rules.play.options, players, options),
    );
  }

  const open = actionButton({ class: "primary" }, t("open_table"), async () => {
    const secret = randomKey();
    const { id } = await ask("open", { secret, bots, setup: { game: game.name, rules: rules.name, players, options } });
    await ask("sit", { id, secret, name: name.value() });
    goTo(id, secret);
  });
  const name = nameField(open);

  const onTop = earlier.filter(({ over }) => !over).slice(0, 1);
  const others = h("div", { class: "stack" });
  const older = actionButton({}, t("older"), async () => {
    earlier.push(...(await listNext()).earlier);
    drawOthers();
  });
  const drawOthers = () => fill(others, listOf(t("your_tables"), earlier.filter((table) => !onTop.includes(table))), unlisted.length > 0 && older);
  choose(games[0]);
  fill(
    main,
    listOf(t("unfinished"), onTop),
    chips(t("game"), games.map((each) => [each, each.title]), game, (each) => choose(each)),
    h("div", { class: "panel stack" }, h("h1", {}, t("new_table")), choices, name.element, open),
    drawOthers(),
  );
}

function listOf(heading, tables) {
  const link = ({ id, secret, title, names, status, over, at }) =>
    h(
      "a",
      { class: "remembered", href: addressOf(seatPath(id, secret)) },
      h("b", {}, title),
      h("time", { datetime: at }, new Date(at).toLocaleString(language, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" })),
      h("span", {}, names.join(" · ")),
      h("span", { class: over ? "hint" : "going" }, status),
    );
  return tables.length > 0 && h("section", { class: "panel" }, h("h2", {}, heading), tables.map(link));
}
