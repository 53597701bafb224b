// A group of cards, such as a hand or a pile: photographed or picked, and corrected by a tap.

import { request } from "./api.js";
import { cardImage, cardName, cardTag } from "./cards.js";
import { fill, h, icon } from "./dom.js";
import { photoButton, photoFigure, shrink } from "./photo.js";
import { pickCard, pickCards } from "./picker.js";
import { t } from "./words.js";

const stateOf = (item) => (item.card === null ? "unread" : item.doubt ? "unsure" : "sure");

export class Zone {
  /** The marks to list, one for each card, however many photos show it. */
  items = [];
  photos = [];
  notice = null;
  photosElement = h("div", { class: "photos" });
  cardsElement = h("div", { class: "stack" });
  /** Each photo's marks: {card, doubt, guesses, outline, shown, photo}. An unread one's `card` is null. */
  #shots = [[]];
  #readings = 0;
  #reading = false;
  #joining = null;
  #removes = new Map();

  /**
   * `pack()` gives the {family, deck, copies} in play, and `query()` the options of a reading.
   * `onRead({family, game, rules})` hears what a photo calls for, before its cards are shown.
   * A `single` zone holds one card; one that `gathers` adds each photo to the cards it has.
   */
  constructor(label, { pack, query, onChange, onRead = () => {}, single = false, gathers = false }) {
    Object.assign(this, { label, pack, query, onChange, onRead, single, gathers });
  }

  get busy() {
    return this.#reading || this.#joining !== null;
  }

  get cards() {
    return this.items.map((item) => item.card).filter(Boolean);
  }

  /** What a player has yet to settle, as a sentence; or false. */
  get doubt() {
    return this.items.some((item) => item.doubt) ? t("check_unsure") : this.#mayLackCard && t("may_lack");
  }

  /** A photo is `doubted` as a whole until a player changes its cards, or says that they are all. */
  get #mayLackCard() {
    return this.photos.some((photo) => photo.doubted) && !this.items.some((item) => item.doubt);
  }

  setCards(codes) {
    this.#forget();
    this.#shots = [codes.map((card) => ({ card, doubt: false, guesses: [] }))];
    this.items = this.#shots.flat();
    this.draw();
  }

  async addPhoto(file) {
    if (!this.gathers) this.#forget();
    const reading = ++this.#readings;
    [this.#reading, this.notice] = [true, null];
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
    this.#reading = false;
    this.#changed();
  }

  pick() {
    if (this.single) return this.#correct(this.items[0] ?? { card: null, doubt: false, guesses: [] });
    const countOf = (code) => Math.max(...this.#shots.map((marks) => marks.filter(({ card }) => card === code).length));
    pickCards(this.pack(), this.label, countOf, (card) => {
      if (countOf(card) < this.pack().copies) this.#shots.at(-1).push({ card, doubt: false, guesses: [] });
      else this.#remove((mark) => mark.card === card);
      this.#vouchFor(this.photos.slice(-1));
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
      const marks = this.#shots.flat().filter((item) => item.photo === photo).map((item) => ({
        outline: item.outline,
        shown: item.shown,
        text: [item.card && cardTag(this.pack().family, item.card), item.doubt && "?"].filter(Boolean).join(" "),
        state: stateOf(item),
        onTap: () => this.#correct(item),
      }));
      return photoFigure(photo, marks);
    });
    fill(this.photosElement, figures, this.#reading && h("p", { class: "reading", role: "status" }, t("reading")));
    const more = h("button", { class: "slot add", "aria-label": t("add_cards"), onclick: () => this.pick() }, icon("plus"));
    const slots = [...this.items.map((item) => this.#slot(item)), !(this.single && this.items.length) && more];
    const unsure = this.photos.filter((photo) => photo.doubted || this.items.some((item) => item.doubt && item.photo === photo));
    const advice = [...new Set(unsure.flatMap((photo) => photo.advice))];
    fill(
      this.cardsElement,
      this.notice && h("p", { class: "problem", role: "alert" }, this.notice),
      !this.#reading && h("div", { class: this.items.length > 4 ? "slots many" : "slots" }, slots),
      this.#mayLackCard && h("button", { onclick: () => this.#vouchFor(this.photos) }, t("all_there")),
      advice.length > 0 && h("p", { class: "hint advice" }, advice.map((code) => t(`advice_${code}`)).join(" ")),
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
      if (card === null) this.#remove((mark) => mark === item || this.#removes.get(item)?.includes(mark));
      else if (!this.#shots.flat().includes(item)) this.#shots.at(-1).push(item);
      Object.assign(item, { card, doubt: false });
      this.#vouchFor(item.photo ? [item.photo] : []);
    });
  }

  #vouchFor(photos) {
    for (const photo of photos) photo.doubted = false;
    this.notice = null;
    this.#changed();
  }

  #take(found, photo) {
    const { family, cards, unread } = found;
    if (family) this.onRead(found);
    if (family && family !== this.pack().family) {
      this.notice = t("other_deck");
      return;
    }
    if (!cards.length && !unread.length) this.notice = t("no_cards");
    Object.assign(photo, { doubted: cards.length > 0 && !found.sure, advice: found.advice });
    this.#shots.push([...cards, ...unread].map(({ card = null, sure, guesses, outline, shown }) => ({ card, doubt: !sure, guesses, outline, shown, photo })));
  }

  #remove(isGone) {
    this.#shots = this.#shots.map((marks) => marks.filter((mark) => !isGone(mark)));
  }

  /** Photos of one pile may overlap, and the server says which of their marks are one card. */
  async #list() {
    const shots = this.#shots.filter((marks) => marks.length).map((marks) => [...marks]);
    this.#joining = shots.length > 1 ? shots : null;
    if (!this.#joining) return ([this.items, this.#removes] = [shots.flat(), new Map()]);
    const asked = { family: this.pack().family, shots: shots.map((marks) => marks.map(({ card, doubt }) => [card, !doubt])) };
    const listed = await request("POST", "/page/pile", asked).catch((error) => error);
    if (this.#joining !== shots) return;
    const mark = ([shot, position]) => shots[shot][position];
    const failed = listed instanceof Error;
    if (failed) this.notice = listed.message;
    this.#removes = new Map(failed ? [] : listed.map(({ shown, removes }) => [mark(shown), removes.map(mark)]));
    [this.items, this.#joining] = [failed ? shots.flat() : [...this.#removes.keys()], null];
    this.draw();
    this.onChange();
  }

  #forget() {
    this.#readings++;
    for (const photo of this.photos) URL.revokeObjectURL(photo.url);
    Object.assign(this, { items: [], photos: [], notice: null });
    [this.#shots, this.#reading, this.#joining] = [[[]], false, null];
  }

  #changed() {
    this.#list();
    this.draw();
    this.onChange();
  }
}
