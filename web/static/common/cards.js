// Cards as the built-in decks draw them, and the games that use them.

import { addressOf } from "./addresses.js";
import { described } from "./api.js";
import { h } from "./dom.js";

let known = null;

/** Fetch the games, with their rule sets and inputs, and the cards' names. */
export async function loadGames() {
  known = await described("/page/games");
  return known.games;
}

/** "7 of swords", once `loadGames` has run; before that, the code. */
export function cardName(family, code) {
  return known?.families[family].names[code] ?? code;
}

/** "7 swords" or "K♣", where room is short. */
export function cardTag(family, code) {
  return known.families[family].tags[code];
}

export function familyTitle(family) {
  return known.families[family].title;
}

/** The picture of a card; `code` may also be "back". */
export function cardImage(family, code) {
  return h("img", { class: `card ${family}`, src: addressOf(`/cards/${family}/${code}.webp`), alt: cardName(family, code), draggable: "false" });
}

/** The codes of `deck`, suit by suit: [[the suit's name, its codes], ...]. */
export function bySuit(family, deck) {
  const suits = Object.entries(known.families[family].suits);
  return suits.map(([letter, name]) => [name, deck.filter((code) => code.endsWith(letter))]);
}
