// A group of cards, such as a hand or a pile: photographed or picked, and corrected by a tap.

import { request } from "./api.js";
import { cardImage, cardName } from "./cards.js";
import { fill, h, icon } from "./dom.js";
import { photoButton, photoFigure, shrink } from "./photo.js";
import { pickCard, pickCards } from "./picker.js";
import { t } from "./words.js";

const stateOf = (item) => (item.card === null ? "unread" : item.doubt ? "unsure" : "sure");

export class Zone {
  /** Each is {card, doubt, guesses, outline, photo}; `card` is null for one that was not read. */
  items = [];
  photos = [];
  busy = false;
  notice = null;
  photosElement = h("div", { class: "photos" });
  cardsElement = h("div", { class: "stack" });
  #readings = 0;

  /**
   * `pack()` gives the {family, deck, copies} in play, and `query()` the options of a reading.
   * `onFamily(family)` hears of a photo's deck before its cards are shown.
   * A `single` zone holds one card; one that `gathers` adds each photo to the cards it has.
   */
  constructor(label, { pack, query, onChange, onFamily = () => {}, single = false, gathers = false }) {
    Object.assign(this, { label, pack, query, onChange, onFamily, single, gathers });
  }

  get cards() {
    return this.items.map((item) => item.card).filter(Boolean);
  }

  /** Whether some card is unread or unsure, and no player has settled it. */
  get inDoubt() {
    return this.items.some((item) => item.doubt);
  }

  setCards(codes) {
    this.#forget();
    this.items = codes.map((card) => ({ card, doubt: false, guesses: [] }));
    this.draw();
  }

  async addPhoto(file) {
    if (!this.gathers) this.#forget();
    const reading = ++this.#readings;
    Object.assign(this, { busy: true, notice: null });
    this.#changed();
    const photo = await shrink(file);
    if (reading !== this.#readings) return;
    this.photos.push(photo);
    this.draw();
    const form = new FormData();
    form.append("image", photo.blob, "photo");
    const found = await request("POST", "/page/read", form, { query: this.query() }).catch((error) => error);
    if (reading !== this.#readings) return;
    if (found instanceof Error) this.notice = found.message;
    else this.#take(found, photo);
    if (this.notice && this.gathers) this.photos.pop();
    this.busy = false;
    this.#changed();
  }

  pick() {
    if (this.single) return this.#correct(this.items[0] ?? { card: null, doubt: false, guesses: [] });
    const countOf = (code) => this.cards.filter((card) => card === code).length;
    pickCards(this.pack(), this.label, countOf, (card) => {
      if (countOf(card) < this.pack().copies) this.items.push({ card, doubt: false, guesses: [] });
      else this.items = this.items.filter((item) => item.card !== card);
      this.notice = null;
      this.#changed();
    });
  }

  /** The zone as a titled panel with its own camera button; with `onRemove`, one that can be closed. */
  panel(extra, onRemove = null) {
    const remove = onRemove && h("button", { class: "plain", "aria-label": t("remove"), onclick: onRemove }, icon("close"));
    const title = h("div", { class: "row" }, h("h3", {}, this.label), photoButton(t("photo"), (file) => this.addPhoto(file)), remove);
    this.draw();
    return h("section", { class: "panel stack zone", "aria-label": this.label }, title, this.photosElement, this.cardsElement, extra);
  }

  draw() {
    const figures = this.photos.filter((photo) => photo.url).map((photo) => {
      const marks = this.items.filter((item) => item.photo === photo).map((item) => ({
        outline: item.outline,
        text: (item.card ?? "") + (item.doubt ? "?" : ""),
        state: stateOf(item),
        onTap: () => this.#correct(item),
      }));
      return photoFigure(photo, marks);
    });
    fill(this.photosElement, figures, this.busy && h("p", { class: "reading", role: "status" }, t("reading")));
    const more = h("button", { class: "slot add", "aria-label": t("add_cards"), onclick: () => this.pick() }, icon("plus"));
    const slots = [...this.items.map((item) => this.#slot(item)), !(this.single && this.items.length) && more];
    fill(
      this.cardsElement,
      this.notice && h("p", { class: "problem", role: "alert" }, this.notice),
      !this.busy && h("div", { class: this.items.length > 4 ? "slots many" : "slots" }, slots),
    );
  }

  #slot(item) {
    const { family } = this.pack();
    const state = stateOf(item);
    const name = item.card && cardName(family, item.card);
    const label = { sure: name, unsure: t("unsure_card", { card: name }), unread: t("unread_card") }[state];
    return h(
      "button",
      { class: `slot ${state}`, "aria-label": label, "data-card": item.card, onclick: () => this.#correct(item) },
      cardImage(family, item.card ?? "back"),
      item.doubt && h("span", { class: "badge" }, "?"),
    );
  }

  #correct(item) {
    pickCard(this.pack(), item, (card) => {
      if (card === null) this.items = this.items.filter((other) => other !== item);
      else if (!this.items.includes(item)) this.items.push(item);
      Object.assign(item, { card, doubt: false });
      this.notice = null;
      this.#changed();
    });
  }

  #take({ family, cards, unread }, photo) {
    if (family) this.onFamily(family);
    if (family && family !== this.pack().family) {
      this.notice = t("other_deck");
      return;
    }
    if (!cards.length && !unread.length) this.notice = t("no_cards");
    // Photos of one pile may overlap, so a card that was surely seen before is the same card.
    const seen = this.items.filter((item) => !item.doubt).map((item) => item.card);
    for (const { card, sure, guesses, outline } of cards) {
      if (!(sure && seen.includes(card))) this.items.push({ card, doubt: !sure, guesses, outline, photo });
    }
    this.items.push(...unread.map(({ guesses, outline }) => ({ card: null, doubt: true, guesses, outline, photo })));
  }

  #forget() {
    this.#readings++;
    for (const photo of this.photos) URL.revokeObjectURL(photo.url);
    Object.assign(this, { items: [], photos: [], busy: false, notice: null });
  }

  #changed() {
    this.draw();
    this.onChange();
  }
}
