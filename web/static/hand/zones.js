// The zones that show the state's groups, and what a photo of another deck does to them.

import { packOf } from "../common/cards.js";
import { groupOf, isBlank } from "../common/shots.js";
import { t } from "../common/words.js";
import { Zone } from "../common/zone.js";

export const holdsCards = ({ kind }) => kind === "card" || kind === "cards";

export class Zones {
  #made = new Map();

  /** `onChange` hears of a change within a zone, and `onTurn` of one to other rules or another deck. */
  constructor(state, { onChange, onTurn }) {
    Object.assign(this, { state, onChange, onTurn });
    window.addEventListener("online", () => this.all.forEach((zone) => zone.retry()));
  }

  get hand() {
    return this.#zone(this.state.cards.hand, null);
  }

  /** The inputs of these rules that hold cards. Melds are all entered as the hand. */
  get inputs() {
    return this.state.asked.filter((input) => holdsCards(input) && !(input.repeated && this.state.rules.lays_melds));
  }

  get all() {
    return [this.hand, ...this.inputs.flatMap((input) => this.of(input))];
  }

  /** The input of which the hand is the first group, if the player has opened another. */
  get handAmong() {
    return this.inputs.find((input) => input.after_hand && this.#groups(input).length);
  }

  /** An input's zones, numbered as the score numbers them. */
  of(input) {
    return this.#groups(input).map((group, index) => {
      const label = input.repeated ? `${input.label} ${index + 1 + input.after_hand}` : input.label;
      return Object.assign(this.#zone(group, input), { label });
    });
  }

  /** Whether a player may open one more. */
  hasRoom(input) {
    const most = input.repeated ? Math.max(...this.state.rules.tally.sides) - input.after_hand : 1;
    return this.#groups(input).length < most;
  }

  /** The zone for more cards of an input: a new one, unless it has its only one. */
  open(input) {
    const groups = this.#groups(input);
    if (input.repeated || !groups.length) groups.push(groupOf());
    return this.of(input).at(-1);
  }

  close(input, zone) {
    const groups = this.#groups(input);
    groups.splice(groups.indexOf(zone.group), 1);
    this.#forget([zone.group]);
  }

  /** Take up what another tab has stored. */
  restart() {
    this.#forget([...this.#made.keys()]);
    this.state.load();
  }

  clear() {
    const { hand, games } = this.state.cards;
    this.#forget([hand, ...Object.values(games).flatMap(({ groups }) => Object.values(groups).flat())]);
    this.state.clear();
  }

  #forget(groups) {
    for (const group of groups) {
      this.#made.get(group)?.stop();
      this.#made.delete(group);
    }
  }

  #groups(input) {
    const groups = (this.state.inputs.groups[input.name] ??= []);
    if (input.required && !groups.length) groups.push(groupOf());
    return groups;
  }

  #zone(group, input) {
    if (this.#made.has(group)) return this.#made.get(group);
    const { state } = this;
    const zone = new Zone(input?.label ?? t("your_cards"), group, {
      family: state.family,
      pack: () => packOf(state.rules, state.family),
      query: () => ({ game: state.game.name, rules: state.rules.name }),
      most: () => (input ? null : state.rules.most_cards),
      follow: (found, shot) => (input ? this.#followInput(input, zone, found, shot) : this.#followHand(found)),
      onChange: this.onChange,
      single: input?.kind === "card",
      gathers: () => (input ? input.repeated || state.rules.lays_melds : this.#isPile(group)),
      melds: () => !input && state.rules.lays_melds,
      onReplace: () => input || this.dropQuestion(),
      counted: input?.after_hand,
    });
    this.#made.set(group, zone);
    return zone;
  }

  /** Whether the hand's cards are a pile, to which each photo or count adds. */
  #isPile({ shots }) {
    const { rules } = this.state;
    if (rules.scores_pile || this.handAmong) return true;
    const counted = shots.some(({ filmed }) => filmed) || shots.flatMap(({ marks }) => marks ?? []).length > rules.hand_size;
    return counted && rules.inputs.some((input) => input.after_hand);
  }

  /** What was asked about the last hand says nothing of this one. */
  dropQuestion() {
    const before = JSON.stringify(this.state.cards.games);
    this.#forget(this.state.dropQuestion());
    if (JSON.stringify(this.state.cards.games) !== before) this.onTurn();
  }

  #followHand(found) {
    this.state.choose(found.game, found.rules, found.family);
    this.onTurn();
    return this.hand;
  }

  /** A table or a pile chooses the deck only while no other card is entered, and within its game. */
  #followInput(input, zone, found, shot) {
    const { state } = this;
    const alone = state.groups.every(({ shots }) => isBlank({ shots: shots.filter((other) => other !== shot) }));
    const rules = found.game === state.game.name && state.game.rule_sets.find(({ name }) => name === found.rules);
    if (!alone || !state.groups.includes(zone.group) || !rules || !rules.inputs.some(({ name }) => name === input.name)) return null;
    this.close(input, zone);
    state.choose(found.game, found.rules, found.family);
    const taker = this.open(input);
    this.onTurn();
    return taker;
  }
}
