// What one can do now. On one's turn, tapping cards narrows the legal moves to those that use them.

import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { moveButtons } from "./moves.js";
import { actionButton, comebacks, standInButton } from "./parts.js";
import { ask, goTo, rememberSeat } from "./seat.js";
import { withCards } from "./zones.js";

// So few moves are all listed, with no card tapped.
const FEW = 3;
// Their card is on the table, though its twin of another pack may be in the hand.
const TAKING = ["take", "claim"];

/** `onChoose` is called when the tapped cards change. */
export function makeChoices(table, onChoose) {
  const element = h("div", { class: "choices" });
  let state, hinted;
  let chosen = []; // each {code, copy}, where `copy` tells equal cards apart

  const codes = (cards) => cards.map(({ code }) => code);
  const using = (cards) => state.view.moves.filter((move) => codes(cards).every((code) => move.cards.includes(code)));
  const isPlayed = () => state.seat !== null && state.seats[state.seat].player === "person";

  function choose(cards, byHint = false) {
    [chosen, hinted] = [cards, byHint];
    draw();
    onChoose();
  }

  const isChosen = (code, copy) => chosen.some((card) => card.code === code && card.copy === copy);

  function onTap(code, copy) {
    const rest = chosen.filter((card) => card.code !== code);
    const more = [...rest, { code, copy }];
    choose(isChosen(code, copy) ? rest : using(more).length ? more : [{ code, copy }]);
  }

  async function play(move) {
    const { seat, step } = state.view;
    element.inert = true;
    try {
      await table.send("move", { seat, step, move });
    } catch (error) {
      element.inert = false;
      if (error.code === "stale-move") await table.send("look");
      throw error;
    }
  }

  function listed() {
    const { moves } = state.view;
    if (hinted) return [moves[state.hint]];
    if (chosen.length) return using(chosen).sort((a, b) => a.cards.length - b.cards.length);
    return moves.length <= FEW ? moves : moves.filter((move) => !move.cards.length);
  }

  function onTurn() {
    const { moves, family } = state.view;
    const toggleHint = () => choose(hinted ? [] : moves[state.hint].cards.map((code) => ({ code, copy: 0 })), !hinted);
    const hint = moves.length > 1 && h("button", { "aria-pressed": hinted, onclick: toggleHint }, t("hint"));
    const unlisted = !chosen.length && !hinted && listed().length < moves.length;
    const note = hinted ? state.hint_reason : !chosen.length && state.words.note;
    return [
      h("div", { class: "row" }, status(unlisted && t("tap_a_card")), hint),
      note ? h("p", { class: "note" }, withCards(family, note)) : null,
      h("div", { class: "moves" }, moveButtons(state, listed(), codes(chosen), play, hinted)),
    ];
  }

  const status = (tip) => h("p", { class: "status", role: "status" }, h("b", {}, state.words.status), tip ? ` ${tip}` : null);

  /** All who share this device sit down again, or the new table would wait for them. */
  async function playAgain() {
    let next;
    for (const { secret } of [table, ...table.otherSeats()]) {
      [next] = (await ask("rematch", { id: table.id, secret })).states;
      if (next.seat !== null) rememberSeat({ id: next.id, secret, seat: next.seat, shownAs: next.names[next.seat] });
    }
    goTo(next.id, table.secret);
  }

  async function takeBack() {
    await table.send("sit", {});
    table.pace.skipToLatest();
  }

  function content() {
    const { turn, moves } = state.view;
    if (state.between && isPlayed()) return [status(), h("button", { class: "primary next", onclick: table.pace.nextRound }, t("next_round"))];
    if (state.seat === null) {
      return [status(t("watching")), comebacks(table), state.rematch && h("button", { onclick: () => goTo(state.rematch, table.secret) }, t("join_rematch"))];
    }
    if (turn === null && !state.between) {
      return [status(), actionButton({ class: "primary" }, t(state.rematch ? "join_rematch" : "play_again"), playAgain)];
    }
    if (!isPlayed()) return table.pace.latest().view.turn === null ? status() : actionButton({ class: "primary" }, t("take_back"), takeBack);
    if (moves.length) return onTurn();
    const { away, lent } = state.seats[turn];
    const here = comebacks(table, turn);
    if (here.length) return [status(), here];
    return [status(away && !lent && t("is_away")), standInButton(table, state, turn, onChoose)];
  }

  function draw() {
    element.classList.toggle("over", state.view.winners.length > 0);
    element.dataset.step = state.view.step;
    fill(element, content());
  }

  return {
    element,
    /** For `drawZone`: the cards that can be tapped in the hand, or else on the table. */
    taps(inHand) {
      const held = state.view.zones.find(({ name, seat }) => name === "hand" && seat === state.seat)?.cards;
      const here = (move) => move.cards.filter((code) => inHand === (held.includes(code) && !TAKING.includes(move.kind)));
      return { isChosen, onTap, usable: new Set(isPlayed() ? state.view.moves.flatMap(here) : []) };
    },
    update(next) {
      if (next.view.step !== state?.view.step) [chosen, hinted] = [[], false];
      state = next;
      element.inert = false;
      draw();
    },
  };
}
