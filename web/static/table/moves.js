// Buttons for moves. Those that differ in one card share a line, so that all of them fit.

import { h } from "../common/dom.js";
import { openSheet } from "../common/frame.js";
import { t } from "../common/words.js";
import { actionButton } from "./parts.js";
import { withCards } from "./zones.js";

// Moves that are made only after a second tap.
const GIVING_UP = ["give-up", "mazo"];
// More lines of moves with cards than this are listed in a sheet.
const MOST_LINES = 4;

/** Buttons for `moves`, which all use the cards `chosen`. */
export function moveButtons(state, moves, chosen, play, suggested = false) {
  const sentence = (move) => state.words.moves[state.view.moves.indexOf(move)];
  const say = (text) => h("span", {}, withCards(state.view.family, text));
  const make = (move) => async () => {
    for (const sheet of document.querySelectorAll("dialog[open]")) sheet.close();
    await play(move);
  };

  function button(move) {
    if (GIVING_UP.includes(move.kind) && state.view.moves.length > 1) {
      const confirm = () => openSheet(t("really"), actionButton({ class: "danger" }, say(sentence(move)), make(move)));
      return h("button", { class: "quiet", onclick: confirm }, say(sentence(move)));
    }
    const label = [suggested && h("small", {}, t("suggested")), say(sentence(move))];
    return actionButton({ class: `move${suggested ? " suggested" : ""}` }, label, make(move));
  }

  const others = (move) => move.cards.filter((code) => !chosen.includes(code)).map((code) => `\x1f${code}\x1f`);

  function line([pattern, alike]) {
    if (alike.length === 1) return button(alike[0]);
    const buttons = alike.map((move) => actionButton({ class: "move" }, say(others(move)[0]), make(move)));
    return h("div", { class: "alike", role: "group" }, say(pattern), buttons);
  }

  const lines = new Map();
  for (const move of moves) {
    const shares = chosen.length && moves.length > 2 && others(move).length === 1;
    const pattern = shares ? sentence(move).replace(others(move)[0], "…").replace(" …", "…") : sentence(move);
    lines.set(pattern, [...(lines.get(pattern) ?? []), move]);
  }
  if (!chosen.length || lines.size <= MOST_LINES) return [...lines].map(line);
  const all = h("button", { class: "all", onclick: () => openSheet(t("choose_move"), moves.map(button)) }, t("all_moves", { n: moves.length }));
  return [[...lines].slice(0, MOST_LINES - 1).map(line), all];
}
