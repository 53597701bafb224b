// Drawing a view's cards. This knows the layouts of zones and what a trick is, and no game.

import { SIGNS, cardImage, cardIndex, cardName } from "../common/cards.js";
import { h } from "../common/dom.js";
import { t } from "../common/words.js";

const ONE_ROW = 7;

export const rankOf = (code) => ({ A: 1, J: 11, Q: 12, K: 13 })[code[0]] ?? parseInt(code);

/** The server's sentence, with the cards in it as small signs. */
export function withCards(family, sentence) {
  return sentence.split(/(\x1f\w+\x1f[.,:]?)/).map((part, index) => {
    const [, code, mark] = part.split("\x1f");
    return index % 2 ? h("span", { class: "unbroken" }, sign(family, code), mark) : part;
  });
}

/** A name that is cut short where it must be, but keeps the number that tells computers apart. */
export function nameTag(name) {
  const [, head, number] = name.match(/^(.*?)( \d)?$/s);
  return h("bdi", { class: "name" }, h("span", {}, head), number);
}

function sign(family, code) {
  const [rank, suit] = [code.slice(0, -1), code.at(-1)];
  const about = { class: `sign ${family} suit-${suit}`, role: "img", "aria-label": cardName(family, code) };
  if (family === "spanish") return h("span", about, rank, cardImage(family, `1${suit}`));
  return h("span", about, rank, family === "french" && SIGNS[suit]);
}

/** A card, and which `copy` of it in its zone. `taps` is {usable, isChosen, onTap}. */
function face(family, code, copy, taps, fresh) {
  const about = { class: `face ${family}${fresh ? " fresh" : ""}`, "data-card": code, "data-index": cardIndex(code, family) };
  if (!taps?.usable.has(code)) return h("span", about, cardImage(family, code));
  const pressed = { "data-spot": `${code}-${copy}`, "aria-pressed": taps.isChosen(code, copy), onclick: () => taps.onTap(code, copy) };
  return h("button", { ...about, ...pressed }, cardImage(family, code));
}

/** The plays of the trick on the table, or of the one just taken, until a new card is led. */
function trickOf({ events, round }) {
  let [plays, taken] = [[], null];
  for (const event of events.filter((each) => each.round === round)) {
    if (event.kind === "trick") taken = event;
    else if (["play", "face-down"].includes(event.kind)) [plays, taken] = [[...(taken ? [] : plays), event], null];
  }
  return { plays, taken };
}

function drawTrick({ view, names }, card) {
  const { plays, taken } = trickOf(view);
  return plays.map(({ kind, seat, cards }) =>
    h(
      "span",
      { class: `laid${taken && taken.seat !== seat ? " beaten" : ""}` },
      kind === "play" ? card(cards[0]) : back(view.family),
      h("span", { class: "label" }, nameTag(names[seat])),
    ),
  );
}

function back(family) {
  const image = cardImage(family, "back");
  image.alt = "";
  return h("span", { class: "face back" }, image);
}

/** `before` has the cards that the zone held at the last move, to point out the new ones. */
export function drawZone(state, zone, label, before, taps) {
  const { view, ranks } = state;
  const size = zone.cards.length + zone.hidden;
  const copies = (cards, code) => cards.filter((other) => other === code).length;
  const card = (code, index = 0) => {
    const copy = copies(zone.cards.slice(0, index), code);
    return face(view.family, code, copy, taps, before && copy >= copies(before, code));
  };
  const trick = zone.name === "trick" ? drawTrick(state, card) : [];
  const gap = () => h("span", { class: `face gap ${view.family}` });
  let cards;
  if (trick.length) {
    cards = trick;
  } else if (zone.layout === "ladder") {
    const laid = new Map(zone.cards.map((code) => [rankOf(code), code]));
    cards = ranks.map((rank) => (laid.has(rank) ? card(laid.get(rank)) : gap()));
  } else if (zone.layout === "stack" || zone.hidden) {
    const top = zone.cards.length ? card(zone.cards.at(-1)) : size ? back(view.family) : gap();
    cards = [top, size > 0 && h("span", { class: "count" }, size)];
  } else {
    cards = size ? zone.cards.map(card) : gap();
  }
  const layout = zone.hidden ? "stack" : zone.layout;
  const element = h(
    "div",
    { class: `place as-${layout}${layout === "row" && size > ONE_ROW ? " many" : ""}`, "data-zone": zone.name, role: "group", "aria-label": t("card_total", { zone: label, n: size }) },
    h("div", { class: "cards" }, cards),
    !trick.length && h("span", { class: "label", "aria-hidden": true }, label),
  );
  element.style.setProperty("--across", size > ONE_ROW ? Math.ceil(size / 2) : size);
  return element;
}
