// A group of cards on the screen, such as a hand or a pile: photographed or picked, corrected by a tap.
// All that a player entered is in `group` (shots.js), which its screen stores at every `onChange`.

import { dropBlob, dropUnnamedBlobs, keepBlob, newPhotoId } from "./blobs.js";
import { JOKER, familyTitle } from "./cards.js";
import { h } from "./dom.js";
import { Verdict, groupsOf } from "./groups.js";
import { pickCard, pickCards } from "./picker.js";
import { joinShots, picked, readPhoto, readShot, regroup } from "./shots.js";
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
  verdict = new Verdict();
  /** Called whenever it is drawn, for a sheet that shows some of its cards. */
  onDraw = null;
  photosElement = h("div", { class: "photos" });
  cardsElement = h("div", { class: "stack" });
  #gathers;
  #joining = null;
  #removes = new Map();

  /**
   * `pack()` gives the {deck, copies, jokers} in play, `query()` the options of a reading, and `most()`
   * the number of cards beyond which none can be missing, if there is one. For a photo of another deck, `follow(found)` may
   * return the zone that takes it. A `single` zone holds one card; one that `gathers()` adds each
   * photo to the cards it has; and one that is `counted` is dealt under the live camera, not shown to it.
   * Where `melds()`, each group of cards is a meld. With two packs, no card of one photo is taken for another's.
   */
  constructor(label, group, { family, pack, query, onChange, most = () => null, follow = () => null, single = false, gathers = () => false, counted = false, melds = () => false, onReplace = () => {} }) {
    Object.assign(this, { label, group, family, pack, query, onChange, most, follow, single, counted, melds, onReplace });
    this.#gathers = gathers;
    this.resume();
  }

  get gathers() {
    return this.laysMelds || this.#gathers();
  }

  get laysMelds() {
    return this.melds();
  }

  /** The melds of its cards, as far as the rules have said. */
  get rows() {
    return this.#units().flatMap((group) => this.verdict.rowsOf(group));
  }

  /** Whether any of its cards were seen by a camera. */
  get photographed() {
    return this.group.shots.some((shot) => shot.photo || shot.filmed);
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
    if (this.items.some((item) => item.doubt)) return this.laysMelds ? t("check_melds") : t("check_unsure");
    return this.verdict.doubts[0]?.message ?? (this.mayLackCard && t("may_lack"));
  }

  /** Mending one card says nothing of another that the photo may lack, unless the game allows no more. */
  get mayLackCard() {
    const full = this.items.length === (this.single ? 1 : this.most());
    return this.group.shots.some((shot) => shot.doubted && !(full && shot.edited)) && !this.items.some((item) => item.doubt);
  }

  /** Go on with what a reload or a lost line interrupted. */
  resume() {
    this.verdict.forgetDoubts();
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

  /** Add a shot that was read. `onReplace` hears when it takes the place of all that was there. */
  take(shot) {
    const { gathers } = this;
    this.#drop((other) => !gathers || other === shot || (shot.replaces && other.photo?.id === shot.replaces));
    this.group.shots.push(shot);
    if (!gathers) this.onReplace();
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

  /** The player's word that equal melds in two photos are two melds. */
  countEveryPhoto() {
    for (const shot of this.group.shots) shot.distinct = true;
    this.#changed();
  }

  /** Take what `/page/score` said of these very cards, or null if it said nothing. */
  judged(scored) {
    this.verdict.take(this.#units(), this.items.filter((item) => item.card), scored);
    drawZone(this);
  }

  /** Make each list of marks a meld. */
  rearrange(...melds) {
    for (const marks of melds) regroup(marks);
    this.#changed();
  }

  /** The player's word that these cards are as they were read. */
  confirm(marks) {
    for (const mark of marks) mark.doubt = false;
    this.#edited();
  }

  discard(marks) {
    this.#remove((mark) => marks.includes(mark));
    this.#edited();
  }

  /** Among melds, the cards are picked for the one in `group`, or else for a new one. */
  pick(group = this.laysMelds ? regroup([]) : null) {
    if (this.single) return this.correct(this.items[0] ?? picked(null));
    const pack = { family: this.family, ...this.pack() };
    const isCopy = (code) => (mark) => mark.card === code && (!group || mark.group === group);
    const countOf = (code) => this.#marks().filter(isCopy(code)).length;
    const copiesOf = (code) => (code === JOKER ? pack.jokers : pack.copies);
    const shown = (code) => Math.min(countOf(code), copiesOf(code));
    pickCards(pack, this.label, shown, (card) => {
      const place = Math.max(-1, ...this.#marks().map((mark) => mark.place ?? 0)) + 1;
      if (countOf(card) < copiesOf(card)) this.#add(group ? { ...picked(card), group, place } : picked(card));
      else this.#remove(isCopy(card));
      this.#edited();
    });
  }

  correct(item) {
    const guesses = [...(this.verdict.suspects.get(item) ?? []), ...item.guesses];
    pickCard({ family: this.family, ...this.pack() }, { ...item, guesses }, (card) => {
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
    if (!found.cards.length && !found.unread.length) return refused(found.backs?.length ? t("only_backs") : t("no_cards"));
    const zone = found.family && found.family !== this.family ? this.follow(found, shot) : this;
    if (!zone) return refused(t("other_deck", { found: familyTitle(found.family), deck: familyTitle(this.family) }));
    this.#drop((other) => other === shot);
    zone.take(Object.assign(shot, readShot(found)));
    return { zone };
  }

  /** The lists of cards that the rules split into melds: each group on a table, or a hand whole. */
  #units() {
    return this.laysMelds ? groupsOf(this.items) : [this.items];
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

  #edited() {
    this.#drop((shot) => shot.problem && !(this.gathers && shot.problem.passing));
    for (const shot of this.group.shots) shot.edited = true;
    this.#changed();
  }

  async #list() {
    this.#joining?.abort();
    const shots = this.group.shots.filter((shot) => shot.marks?.length).map((shot) => [...shot.marks]);
    const named = shots.flatMap((marks) => [...new Set(marks.map(({ card }) => card).filter(Boolean))]);
    const overlap = this.gathers && this.pack().copies === 1 && new Set(named).size < named.length;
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
    this.verdict.forgetDoubts();
    this.#list();
    drawZone(this);
    this.onChange();
  }
}
