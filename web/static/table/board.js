// A match in play, on one screen: the others, the middle, the news, the moves, and one's own cards.

import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { makeChoices } from "./choices.js";
import { openMenu, openRules } from "./menu.js";
import { makeNews } from "./news.js";
import { presence } from "./parts.js";
import { drawZone, nameTag, rankOf, withCards } from "./zones.js";

// The cards on the table shrink by these steps until all is in sight.
const ZOOMS = [1, 0.9, 0.8, 0.7, 0.6, 0.5];
const TIGHT = 0.7; // from here the words and buttons are smaller too

export function makeBoard(table) {
  const heading = h("h1", {});
  const others = h("div", { class: "others" });
  const middle = h("section", { class: "middle" });
  const own = h("div", { class: "own" });
  const news = makeNews();
  const choices = makeChoices(table, drawCards);
  const hand = { byRank: false, redraw: drawCards };
  const top = h(
    "div",
    { class: "top" },
    heading,
    h("button", { class: "plain", "aria-label": t("how_to_play"), onclick: () => openRules(table) }, "?"),
    h("button", { class: "plain", "aria-label": t("table_menu"), onclick: () => openMenu(table, state, hand, news) }, "⋯"),
  );
  const element = h("div", { class: "board" }, top, others, middle, news.element, h("div", { class: "near" }, choices.element, own));
  let state, earlier;
  let shrunk = 0;

  function factsOf(seat) {
    const said = ({ name }, index) => h("span", { class: name === "signs" ? "fact private" : "fact" }, withCards(state.view.family, state.words.facts[index]));
    return state.view.facts.map((fact, index) => fact.seat === seat && said(fact, index));
  }

  function zonesOf(seat, wanted = () => true) {
    return state.view.zones.map((zone, index) => {
      if (zone.seat !== seat || !wanted(zone) || (seat !== null && !zone.cards.length && !zone.hidden)) return null;
      const same = earlier?.round === state.view.round && earlier.zones.find(({ name, seat }) => name === zone.name && seat === zone.seat);
      const isHand = zone.name === "hand" && seat === state.seat;
      const cards = isHand && hand.byRank ? [...zone.cards].sort((a, b) => rankOf(a) - rankOf(b)) : zone.cards;
      const taps = isHand || seat === null ? choices.taps(isHand) : null;
      return drawZone(state, { ...zone, cards }, state.words.zones[index], same?.cards, taps);
    });
  }

  function player(seat) {
    const { turn, out, winners } = state.view;
    const isOwn = seat === state.seat;
    const marks = {
      "to-move": seat === turn,
      out: out.includes(seat),
      winner: winners.includes(seat),
      partner: state.seat !== null && !isOwn && (seat - state.seat) % state.sides === 0,
    };
    return h(
      "section",
      { class: ["player", ...Object.keys(marks).filter((mark) => marks[mark])].join(" "), "data-seat": seat },
      h("p", { class: "about" }, h("b", {}, nameTag(state.names[seat])), presence(state.seats[seat]), factsOf(seat)),
      h("div", { class: "zones" }, zonesOf(seat, ({ name }) => !isOwn || name !== "hand")),
      isOwn && zonesOf(seat, ({ name }) => name === "hand"),
    );
  }

  function drawCards() {
    const focused = document.activeElement?.dataset.spot;
    const seats = [...state.seats.keys()];
    const after = state.seat === null ? seats : [...seats.slice(state.seat + 1), ...seats.slice(0, state.seat)];
    others.dataset.count = after.length;
    fill(others, after.map(player));
    fill(middle, h("p", { class: "about" }, factsOf(null)), h("div", { class: "zones" }, zonesOf(null)));
    fill(own, state.seat !== null && player(state.seat));
    own.classList.toggle("choosing", Boolean(own.querySelector("button")));
    if (focused) element.querySelector(`button[data-spot="${focused}"]`)?.focus({ preventScroll: true });
    fit(shrunk);
  }

  function fit(from) {
    for (shrunk = from; ; shrunk++) {
      element.style.setProperty("--zoom", ZOOMS[shrunk]);
      element.classList.toggle("tight", ZOOMS[shrunk] <= TIGHT);
      if (element.scrollHeight <= element.clientHeight || shrunk === ZOOMS.length - 1) return;
    }
  }

  window.addEventListener("resize", () => state && fit(0));

  return {
    element,
    update(next) {
      if (next.view.step !== state?.view.step || state.between) [earlier, shrunk] = [state?.view, 0];
      state = next;
      element.classList.toggle("ended", state.view.turn === null);
      fill(heading, state.words.title);
      news.update(state);
      choices.update(state);
      drawCards();
    },
  };
}
