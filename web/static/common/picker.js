// Sheets for choosing cards by their pictures.

import { bySuit, cardImage, cardIndex } from "./cards.js";
import { chips, field } from "./controls.js";
import { fill, h } from "./dom.js";
import { openSheet } from "./frame.js";
import { t } from "./words.js";

function cardButton(family, code, count, onTap) {
  const badge = count > 0 && h("span", { class: "badge", "aria-hidden": true }, count > 1 ? `×${count}` : "✓");
  const rank = h("span", { class: "rank", "aria-hidden": true }, cardIndex(code));
  const attributes = { class: "slot", "aria-pressed": count > 0, "data-card": code, onclick: () => onTap(code) };
  return h("button", attributes, cardImage(family, code), rank, badge);
}

/** The deck, one suit at a time, opened at the suit of `near`. `countOf` says which cards are ticked. */
function deckGrid({ family, deck }, near, countOf, onTap) {
  const suits = bySuit(family, deck);
  let shown = Math.max(0, suits.findIndex(([, codes]) => codes.includes(near)));
  const grid = h("div", { class: "deck" });
  const draw = () => fill(grid, suits[shown][1].map((code) => cardButton(family, code, countOf(code), tap)));
  const tap = (code) => {
    onTap(code);
    draw();
  };
  const tabs = chips(t("suit"), suits.map(([name], index) => [index, name]), shown, (index) => {
    shown = index;
    draw();
  });
  tabs.classList.add("suits");
  return [tabs, draw()];
}

/** Ask which card `item` is. Calls `onPick(code)`, or `onPick(null)` to take it away. */
export function pickCard(pack, item, onPick) {
  const pick = (code) => {
    sheet.close();
    onPick(code);
  };
  const likely = [...new Set([item.doubt && item.card, ...item.guesses])].filter((code) => pack.deck.includes(code));
  const offers = likely.slice(0, 5).map((code) => cardButton(pack.family, code, 0, pick));
  const sheet = openSheet(
    t("which_card"),
    offers.length > 0 && field(t("likely"), h("div", { class: "deck likely" }, offers)),
    deckGrid(pack, item.card ?? likely[0], (code) => Number(code === item.card && !item.doubt), pick),
    (item.card || item.doubt) && h("button", { class: "danger", onclick: () => pick(null) }, t("remove_card")),
  );
}

/** Let cards be ticked and unticked until the sheet is closed. */
export function pickCards(pack, title, countOf, onTap) {
  const done = h("button", { class: "primary", onclick: () => sheet.close() }, t("done"));
  const sheet = openSheet(title, deckGrid(pack, null, countOf, onTap), done);
}
