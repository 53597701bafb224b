// A group of cards on the screen, such as a hand or a pile: photographed or picked, corrected by a tap.
// All that a player entered is in `group` (shots.js), which its screen stores at every `onChange`.

import { dropBlob, dropUnnamedBlobs, keepBlob, newPhotoId } from "./blobs.js";
import { familyTitle } from "./cards.js";
import { h } from "./dom.js";
import { pickCard, pickCards } from "./picker.js";
import { joinShots, picked, readPhoto, readShot } from "./shots.js";
import { t } from "./words.js";
import { drawZone } from "./zone-view.js";

const SLOW_MS = 8000;

dropUnnamedBlobs();

export class Zone {
  /** The marks to list, one for each card, however many photos show it. */
  items = [];
  /** The shots that are being read: shot → {stopper, slow}. */
  readings = new Map();
  joinProblem = null;
  photosElement = h("div", { class: "photos" });
  cardsElement = h("div", { class: "stack" });
  #joining = null;
  #removes = new Map();

  /**
   * `pack()` gives the {deck, copies} in play, `query()` the options of a reading, and `expected()`
   * the usual number of cards, if there is one. For a photo of another deck, `follow(found)` may
   * return the zone that takes it. A `single` zone holds one card; one that `gathers` adds each
   * photo to the cards it has; and one that is `counted` is dealt under the live camera, not shown to it.
   */
  constructor(label, group, { family, pack, query, onChange, expected = () => null, follow = () => null, single = false, gathers = false, counted = false }) {
    Object.assign(this, { label, group, family, pack, query, onChange, expected, follow, single, gathers, counted });
    this.resume();
  }

  get busy() {
    return this.readings.size > 0 || this.#joining !== null;
  }

  get cards() {
    return this.items.map((item) => item.card).filter(Boolean);
  }

  /** What a player has yet to settle, as a sentence; or false. */
  get doubt() {
    if (this.group.shots.some((shot) => shot.problem)) return t("photo_failed", { zone: this.label });
    if (this.joinProblem) return `${this.label}: ${this.joinProblem.message}`;
    if (this.items.some((item) => item.card === null)) return t("name_unread");
    return this.items.some((item) => item.doubt) ? t("check_unsure") : this.mayLackCard && t("may_lack");
  }

  get mayLackCard() {
    return this.group.shots.some((shot) => shot.doubted) && !this.items.some((item) => item.doubt);
  }

  /** Go on with what a reload or a lost line interrupted. */
  resume() {
    for (const shot of this.group.shots) {
      if (!shot.marks && !this.readings.has(shot) && (shot.problem?.passing ?? true)) this.#read(shot);
    }
    this.#list();
    drawZone(this);
  }

  /** Leave the group alone from now on. Its photos that wait are read by the next zone to show it. */
  stop() {
    for (const { stopper } of this.readings.values()) stopper.abort();
    this.readings.clear();
    this.#joining?.abort();
    this.#joining = null;
  }

  retry() {
    this.resume();
    this.onChange();
  }

  /** The cards that the photo replaces, those of `old` or all but a pile's, stay until it is read. */
  addPhoto(file, old = null) {
    const shot = { photo: { id: newPhotoId() }, marks: null, replaces: old?.photo.id };
    this.#drop((other) => !other.marks && (!this.gathers || other.problem?.passing === false));
    this.group.shots.push(shot);
    this.#read(shot, keepBlob(shot.photo.id, "file", file));
    this.#changed();
  }

  /** Add a shot that was read. */
  take(shot) {
    this.#drop((other) => !this.gathers || other === shot || (shot.replaces && other.photo?.id === shot.replaces));
    this.group.shots.push(shot);
    this.#changed();
  }

  /** Add what a live camera `found`, or renew it. Returns the `zone` that took it, or the `problem`. */
  takeFilmed(shot, found) {
    return this.#place(shot, found);
  }

  removeShot(shot) {
    this.#drop((other) => other === shot);
    this.#changed();
  }

  /** The player's word that no card is missing. */
  vouch() {
    for (const shot of this.group.shots) shot.doubted = false;
    this.#changed();
  }

  pick() {
    if (this.single) return this.correct(this.items[0] ?? picked(null));
    const pack = { family: this.family, ...this.pack() };
    const countOf = (code) => this.#marks().filter(({ card }) => card === code).length;
    const shown = (code) => Math.min(countOf(code), pack.copies);
    pickCards(pack, this.label, shown, (card) => {
      if (countOf(card) < pack.copies) this.#add(picked(card));
      else this.#remove((mark) => mark.card === card);
      this.#edited();
    });
  }

  correct(item) {
    pickCard({ family: this.family, ...this.pack() }, item, (card) => {
      if (card === null) this.#remove((mark) => mark === item || this.#removes.get(item)?.includes(mark));
      else if (!this.#marks().includes(item)) this.#add(item);
      Object.assign(item, { card, doubt: false });
      this.#edited();
    });
  }

  async #read(shot, stored = null) {
    const reading = { stopper: new AbortController(), slow: false };
    const { signal } = reading.stopper;
    const show = (change) => signal.aborted || (change(), drawZone(this));
    this.readings.set(shot, reading);
    delete shot.problem;
    const timer = setTimeout(show, SLOW_MS, () => (reading.slow = true));
    await stored;
    const onSize = (size) => show(() => Object.assign(shot.photo, size));
    const found = await readPhoto(shot.photo.id, { query: this.query(), signal, onSize }).catch((error) => error);
    clearTimeout(timer);
    if (signal.aborted) return;
    this.readings.delete(shot);
    shot.problem = found instanceof Error ? { message: found.message, passing: found.passing || found.status >= 500 } : this.#place(shot, found).problem;
    this.#changed();
    if (!shot.problem?.passing) dropBlob(shot.photo.id, "file").then(dropUnnamedBlobs);
  }

  /** Give a reading to the zone of its deck. Returns {zone} or {problem}. */
  #place(shot, found) {
    const refused = (message) => ({ problem: { message, passing: false } });
    if (!found.cards.length && !found.unread.length) return refused(t("no_cards"));
    const zone = found.family && found.family !== this.family ? this.follow(found, shot) : this;
    if (!zone) return refused(t("other_deck", { found: familyTitle(found.family), deck: familyTitle(this.family) }));
    this.#drop((other) => other === shot);
    zone.take(Object.assign(shot, readShot(found)));
    return { zone };
  }

  #marks() {
    return this.group.shots.flatMap((shot) => shot.marks ?? []);
  }

  /** Picked cards have a shot of their own, so that removing a photo leaves them. */
  #add(mark) {
    const own = this.group.shots.find((shot) => !shot.photo && !shot.filmed);
    if (own) own.marks.push(mark);
    else this.group.shots.push({ photo: null, marks: [mark] });
  }

  #remove(isGone) {
    for (const shot of this.group.shots) shot.marks &&= shot.marks.filter((mark) => !isGone(mark));
    this.#drop((shot) => shot.marks?.length === 0);
  }

  #drop(isGone) {
    for (const shot of this.group.shots.filter(isGone)) {
      this.readings.get(shot)?.stopper.abort();
      this.readings.delete(shot);
    }
    this.group.shots = this.group.shots.filter((shot) => !isGone(shot));
  }

  /** Mending one card says nothing of another that the photo may lack, unless the count is now right. */
  #edited() {
    this.#drop((shot) => shot.problem && !(this.gathers && shot.problem.passing));
    if (this.#marks().length === (this.single ? 1 : this.expected())) this.vouch();
    else this.#changed();
  }

  async #list() {
    this.#joining?.abort();
    const shots = this.group.shots.filter((shot) => shot.marks?.length).map((shot) => [...shot.marks]);
    const named = shots.flatMap((marks) => [...new Set(marks.map(({ card }) => card).filter(Boolean))]);
    const overlap = this.gathers && new Set(named).size < named.length;
    const joining = (this.#joining = overlap ? new AbortController() : null);
    this.joinProblem = null;
    if (!joining) return ([this.items, this.#removes] = [shots.flat(), new Map()]);
    this.items = this.items.filter((item) => shots.flat().includes(item));
    const joined = await joinShots(this.family, shots, joining.signal).catch((error) => error);
    if (joining.signal.aborted) return;
    this.joinProblem = joined instanceof Error ? joined : null;
    this.#removes = this.joinProblem ? new Map() : joined;
    [this.items, this.#joining] = [this.joinProblem ? shots.flat() : [...joined.keys()], null];
    drawZone(this);
    this.onChange();
  }

  #changed() {
    this.#list();
    drawZone(this);
    this.onChange();
  }
}
