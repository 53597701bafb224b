// A match in play: the other players, the middle, the news, one's own cards, and the moves.

import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { makeChoices } from "./choices.js";
import { openMenu } from "./menu.js";
import { drawZone, rankOf, withCards } from "./zones.js";

export function makeBoard(table) {
  const heading = h("h1", {});
  const others = h("div", { class: "others" });
  const middle = h("section", { class: "middle" });
  const news = h("ol", { class: "news", role: "log", "aria-label": t("news"), tabindex: 0 });
  const own = h("div", { class: "own" });
  const choices = makeChoices(table, drawCards);
  const hand = { byRank: false, redraw: drawCards };
  const more = h("button", { class: "plain", "aria-label": t("table_menu"), onclick: () => openMenu(table, state, hand) }, "⋯");
  let state, earlier;
  let told = 0;

  const say = (sentence) => withCards(state.view.family, sentence);

  function factsOf(seat) {
    const facts = state.words.facts.filter((_, index) => state.view.facts[index].seat === seat);
    return facts.map((fact) => h("span", { class: "fact" }, say(fact)));
  }

  function zonesOf(seat) {
    const zones = state.view.zones.map((zone, index) => {
      if (zone.seat !== seat || (seat !== null && !zone.cards.length && !zone.hidden)) return null;
      const before = earlier?.round === state.view.round ? earlier.zones[index]?.cards : null;
      const sorted = hand.byRank && zone.name === "hand";
      const cards = sorted ? [...zone.cards].sort((a, b) => rankOf(a) - rankOf(b)) : zone.cards;
      const taps = seat === null || seat === state.seat ? choices.taps() : null;
      return drawZone(state, { ...zone, cards }, state.words.zones[index], before, taps);
    });
    return h("div", { class: "zones" }, zones);
  }

  function player(seat) {
    const { turn, out, winners } = state.view;
    const marks = [seat === turn && "to-move", out.includes(seat) && "out", winners.includes(seat) && "winner"];
    const away = state.seats[seat].player === "computer" && (state.seats[seat].name || seat === state.seat);
    return h(
      "section",
      { class: ["player", ...marks.filter(Boolean)].join(" "), "data-seat": seat },
      h("p", { class: "about" }, h("b", {}, h("bdi", {}, state.names[seat])), factsOf(seat), away ? h("i", {}, t("computer_plays")) : null),
      zonesOf(seat),
    );
  }

  function drawCards() {
    const focused = document.activeElement?.dataset.card;
    const seats = [...state.seats.keys()];
    const after = state.seat === null ? seats : [...seats.slice(state.seat + 1), ...seats.slice(0, state.seat)];
    fill(others, after.map(player));
    fill(middle, h("p", { class: "about" }, factsOf(null)), zonesOf(null));
    fill(own, state.seat !== null && player(state.seat));
    own.classList.toggle("choosing", state.view.moves.some((move) => move.cards.some((code) => handOf().includes(code))));
    if (focused) document.querySelector(`button[data-card="${focused}"]`)?.focus({ preventScroll: true });
    news.scrollTop = news.scrollHeight;
  }

  const handOf = () => state.view.zones.find((zone) => zone.name === "hand" && zone.seat === state.seat)?.cards ?? [];

  function tell() {
    state.view.events.forEach(({ serial }, index) => {
      if (serial > told) news.append(h("li", {}, say(state.words.events[index])));
      told = Math.max(told, serial);
    });
  }

  return {
    element: h("div", { class: "board" }, h("div", { class: "row" }, heading, more), others, middle, news, h("div", { class: "near" }, own, choices.element)),
    update(next) {
      [earlier, state] = [state?.view, next];
      fill(heading, state.words.title);
      tell();
      choices.update(state);
      drawCards();
    },
  };
}
