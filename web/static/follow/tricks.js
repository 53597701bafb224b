// A trick on the screen, the list of a deal's tricks, and the sheet that corrects one.

import { sentence } from "../common/api.js";
import { cardImage, cardName, packOf } from "../common/cards.js";
import { fill, h, icon } from "../common/dom.js";
import { openSheet } from "../common/frame.js";
import { pickCard } from "../common/picker.js";
import { t } from "../common/words.js";

/** @import { Rules, Tally } from "../common/types.js" */
/** @import { Trick } from "./deal.js" */

/**
 * @param {string} family
 * @param {(string | null)[]} cards
 */
export function faces(family, cards) {
  const face = (/** @type {string | null} */ card) => h("span", { class: "slot", "data-card": card }, cardImage(family, card ?? "back"), !card && h("span", { class: "badge" }, "?"));
  return h("span", { class: "faces" }, cards.map(face));
}

/**
 * @param {Tally} tally
 * @param {Trick} trick
 * @param {number} number From 1.
 * @param {() => void} onclick
 */
export function trickButton({ family, names }, { cards, winner, points, sure, why, deduced }, number, onclick) {
  const taker = [h("bdi", {}, names[winner % names.length]), ` +${points}`];
  const note = why ? sentence(why) : deduced.map((place) => t("deduced", { card: cardName(family, cards[place]) })).join(" ");
  const words = h("span", { class: "about" }, h("span", { class: "caption" }, t("trick", { n: number })), h("b", {}, taker), note && h("small", {}, note));
  return h("button", { class: sure ? "trick" : "trick unsure", onclick }, faces(family, cards), words, icon("edit"));
}

/**
 * @param {Tally} tally
 * @param {Rules} rules
 * @param {{trick: Trick, number: number, players: number}} which
 * @param {(cards: (string | null)[]) => void} onCorrect No cards say that it was no trick.
 */
export function openTrick({ family, names }, rules, { trick, number, players }, onCorrect) {
  const cards = [...trick.cards];
  const row = h("div", { class: "slots" });
  const done = (/** @type {(string | null)[]} */ wanted) => sheet.open && (sheet.close(), onCorrect(wanted));
  const save = h("button", { class: "primary", onclick: () => done(cards) }, t("trick_right"));

  /** @param {number} place */
  function pick(place) {
    const item = { card: cards[place] ?? null, doubt: cards[place] === null, guesses: [] };
    pickCard({ family, ...packOf(rules, family) }, item, (/** @type {string | null} */ card) => {
      cards.splice(place, 1, ...(card ? [card] : []));
      draw();
    });
  }

  function draw() {
    const slot = (/** @type {string | null} */ card, /** @type {number} */ place) =>
      h("button", { class: card ? "slot" : "slot unread", "data-card": card, "aria-label": card ? cardName(family, card) : t("unread_card"), onclick: () => pick(place) }, cardImage(family, card ?? "back"), h("span", { class: "rank" }, place + 1));
    fill(row, cards.map(slot), h("button", { class: "slot add", "aria-label": t("add_cards"), onclick: () => pick(cards.length) }, icon("plus")));
    save.disabled = !cards.length || cards.length % players > 0 || cards.includes(null);
  }

  const rotate = () => {
    cards.push(...cards.splice(0, 1));
    draw();
  };
  const sheet = openSheet(
    t("trick", { n: number }),
    trick.why && h("p", { class: "warning doubted" }, sentence(trick.why)),
    h("p", { class: "hint" }, t("trick_tip", { name: names[trick.leader % names.length] })),
    row,
    save,
    h("div", { class: "buttons small" }, h("button", { onclick: rotate }, t("trick_order")), h("button", { class: "danger", onclick: () => done([]) }, t("no_trick"))),
  );
  draw();
}
