// Drawing a view's cards. This knows the layouts of zones, and no game.

import { cardImage, cardName } from "../common/cards.js";
import { h } from "../common/dom.js";
import { t } from "../common/words.js";

const SIGNS = { s: "♠\uFE0E", h: "♥\uFE0E", d: "♦\uFE0E", c: "♣\uFE0E" };

export const rankOf = (code) => ({ A: 1, J: 11, Q: 12, K: 13 })[code[0]] ?? parseInt(code);

/** The server's sentence, with the cards in it as small signs. */
export function withCards(family, sentence) {
  return sentence.split("\x1f").map((part, index) => (index % 2 ? sign(family, part) : part));
}

function sign(family, code) {
  const [rank, suit] = [code.slice(0, -1), code.at(-1)];
  const about = { class: `sign ${family} suit-${suit}`, role: "img", "aria-label": cardName(family, code) };
  if (family === "spanish") return h("span", about, rank, cardImage(family, `1${suit}`));
  return h("span", about, rank, family === "french" && SIGNS[suit]);
}

/** A card. `taps` is {chosen, usable, onTap}, if the player may choose cards now. */
function face(family, code, taps, fresh) {
  const about = { class: `face ${family}${fresh ? " fresh" : ""}`, "data-card": code, "data-rank": code.slice(0, -1) };
  if (!taps?.usable.has(code)) return h("span", about, cardImage(family, code));
  const pressed = { "aria-pressed": taps.chosen.includes(code), onclick: () => taps.onTap(code) };
  return h("button", { ...about, ...pressed }, cardImage(family, code));
}

function back(family) {
  const image = cardImage(family, "back");
  image.alt = "";
  return h("span", { class: "face back" }, image);
}

/** `before` has the cards that the zone held at the last move, to point out the new ones. */
export function drawZone({ view, ranks }, zone, label, before, taps) {
  const size = zone.cards.length + zone.hidden;
  const card = (code) => face(view.family, code, taps, before && !before.includes(code));
  const gap = () => h("span", { class: `face gap ${view.family}` });
  let cards;
  if (zone.layout === "ladder") {
    const laid = new Map(zone.cards.map((code) => [rankOf(code), code]));
    cards = ranks.map((rank) => (laid.has(rank) ? card(laid.get(rank)) : gap()));
  } else if (zone.layout === "stack" || zone.hidden) {
    const top = zone.cards.length ? card(zone.cards.at(-1)) : size ? back(view.family) : gap();
    cards = [top, size > 0 && h("span", { class: "count" }, size)];
  } else {
    cards = size ? zone.cards.map(card) : gap();
  }
  const layout = zone.hidden ? "stack" : zone.layout;
  const crowd = size > 10 ? "crowded" : size > 5 ? "several" : "few";
  return h(
    "div",
    { class: `zone as-${layout} ${crowd}`, "data-zone": zone.name, role: "group", "aria-label": t("card_total", { zone: label, n: size }) },
    h("div", { class: "cards" }, cards),
    h("span", { class: "label", "aria-hidden": true }, label),
  );
}
