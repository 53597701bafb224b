// The bar of moves. Tapping cards narrows the legal moves to those that use them.

import { fill, h } from "../common/dom.js";
import { openSheet } from "../common/frame.js";
import { t } from "../common/words.js";
import { comebacks } from "./lobby.js";
import { actionButton } from "./parts.js";
import { ask, goTo } from "./seat.js";
import { withCards } from "./zones.js";

// So few moves are all listed, with no card tapped.
const FEW = 3;
// Moves that are made only after a second tap.
const GIVING_UP = ["give-up", "mazo"];

/** `onChoose` is called when the tapped cards change. */
export function makeChoices(table, onChoose) {
  const element = h("div", { class: "choices" });
  let state, hinted;
  let chosen = [];

  const say = (sentence) => withCards(state.view.family, sentence);
  const using = (cards) => state.view.moves.filter((move) => cards.every((code) => move.cards.includes(code)));

  function choose(cards, byHint = false) {
    [chosen, hinted] = [cards, byHint];
    draw();
    onChoose();
  }

  function onTap(code) {
    if (chosen.includes(code)) choose(chosen.filter((other) => other !== code));
    else choose(using([...chosen, code]).length ? [...chosen, code] : [code]);
  }

  async function play(move) {
    const { seat, step } = state.view;
    element.inert = true;
    try {
      await table.send("move", { seat, step, move });
    } catch (error) {
      element.inert = false;
      throw error;
    }
  }

  function moveButton(move) {
    const index = state.view.moves.indexOf(move);
    const label = () => h("span", {}, say(state.words.moves[index]));
    if (GIVING_UP.includes(move.kind) && state.view.moves.length > 1) {
      const sure = actionButton({ class: "danger" }, label(), () => play(move).finally(() => sure.closest("dialog")?.close()));
      return h("button", { class: "quiet", onclick: () => openSheet(t("really"), sure) }, label());
    }
    const suggested = hinted && index === state.hint;
    const text = [suggested && h("small", {}, t("suggested")), label()];
    return actionButton({ class: `move${suggested ? " suggested" : ""}` }, text, () => play(move));
  }

  function listed() {
    const { moves } = state.view;
    if (hinted) return [moves[state.hint]];
    if (chosen.length) return using(chosen).sort((a, b) => a.cards.length - b.cards.length);
    return moves.length <= FEW ? moves : moves.filter((move) => !move.cards.length);
  }

  function onTurn() {
    const { moves } = state.view;
    const toggleHint = () => (hinted ? choose([]) : choose(moves[state.hint].cards, true));
    const hint = moves.length > 1 && h("button", { "aria-pressed": hinted, onclick: toggleHint }, t("hint"));
    const unlisted = !chosen.length && !hinted && listed().length < moves.length;
    const note = hinted ? state.hint_reason : !chosen.length && state.words.note;
    return [
      h("div", { class: "row" }, status(unlisted && ` ${t("tap_a_card")}`), hint),
      note ? h("p", { class: "note" }, say(note)) : null,
      h("div", { class: "moves" }, listed().map(moveButton)),
    ];
  }

  const status = (tip) => h("p", { class: "status", role: "status" }, h("b", {}, state.words.status), tip);

  async function playAgain() {
    const { states } = await ask("rematch", { id: table.id, secret: table.secret });
    goTo(states[0].id, table.secret);
  }

  function content() {
    if (state.seat === null) return [status(` ${t("watching")}`), comebacks(table)];
    if (state.view.turn === null) {
      return [status(), actionButton({ class: "primary" }, t(state.rematch ? "join_rematch" : "play_again"), playAgain)];
    }
    if (state.seats[state.seat].player === "computer") {
      return actionButton({ class: "primary" }, t("take_back"), () => table.send("sit", {}));
    }
    return state.view.moves.length ? onTurn() : status();
  }

  function draw() {
    element.classList.toggle("over", state.view.turn === null);
    element.dataset.step = state.view.step;
    fill(element, content());
  }

  return {
    element,
    taps: () => ({ chosen, onTap, usable: new Set(state.view.moves.flatMap((move) => move.cards)) }),
    update(next) {
      if (next.view.step !== state?.view.step) [chosen, hinted] = [[], false];
      state = next;
      element.inert = false;
      draw();
    },
  };
}
