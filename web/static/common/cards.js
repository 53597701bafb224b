// Cards as the built-in decks draw them, and the games that use them.

import { addressOf } from "./addresses.js";
import { described } from "./api.js";
import { h } from "./dom.js";

export const JOKER = "JK";
export const SIGNS = { s: "♠\uFE0E", h: "♥\uFE0E", d: "♦\uFE0E", c: "♣\uFE0E" };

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

/** What a card's corner says: its rank, and a French card's suit. */
export function cardIndex(code, family = null) {
  return code === JOKER ? "★" : code.slice(0, -1) + (family === "french" ? SIGNS[code.at(-1)] : "");
}

/** What a zone needs to know of the cards in play. */
export const packOf = ({ decks, copies, jokers }, family) => ({ deck: decks[family], copies, jokers });

export function familyTitle(family) {
  return known.families[family].title;
}

/** The picture of a card; `code` may also be "back". */
export function cardImage(family, code) {
  return h("img", { class: `card ${family}`, src: addressOf(`/cards/${family}/${code}.webp`), alt: cardName(family, code), draggable: "false" });
}

/** [[a suit's letter, its name], ...] */
export const suitsOf = (family) => Object.entries(known.families[family].suits);

/** The codes of `deck`, suit by suit: [[the suit's name, its codes], ...]. A joker is in each. */
export function bySuit(family, deck) {
  return suitsOf(family).map(([letter, name]) => [name, deck.filter((code) => code.endsWith(letter) || code === JOKER)]);
}
