// All that a player has entered on this screen, as one value that outlives the page.
//
// Nothing in it is dropped by a change of game, rules or deck. Each deck has its own `cards`:
// {hand, games}, where `games` has, by game, the `groups` and `choices` of its inputs by name.

import { memory } from "../common/memory.js";
import { groupOf, isBlank } from "../common/shots.js";

const named = (list, name) => list.find((each) => each.name === name);

/** The inputs that only a question for advice has: one that others need, and those. */
export const adviceInputs = ({ inputs }) => inputs.filter(({ name, needs }) => needs || inputs.some((other) => other.needs === name));

export class HandState {
  #games;
  #saved = null;
  #kept;

  constructor(games) {
    this.#games = games;
    this.load();
  }

  load() {
    this.#kept = { chosen: {}, decks: {}, flags: {}, cleared: null, ...memory.get("hand") };
    this.game = null;
    this.choose(this.#kept.game, this.#kept.rules, this.#kept.family);
  }

  /** Whether another tab has stored its cards since this one did. */
  get overtaken() {
    return this.#saved !== null && JSON.stringify(memory.get("hand")) !== this.#saved;
  }

  /** Where the flag `name` is kept: what a table agrees holds for every hand, and the rest goes with the cards. */
  flagsFor(name) {
    const options = this.game.rule_sets.flatMap(({ tally, play }) => [...(tally?.options ?? []), ...(play?.options ?? [])]);
    return options.some((option) => option.name === name) ? this.#kept.flags : this.inputs.choices;
  }

  get cards() {
    return (this.#kept.decks[this.family] ??= { hand: groupOf(), games: {} });
  }

  /** The {groups, choices} of this game's inputs. */
  get inputs() {
    return (this.cards.games[this.game.name] ??= { groups: {}, choices: {} });
  }

  /** The inputs of these rules, less those that wait for another to be given. */
  get asked() {
    return this.rules.inputs.filter(({ needs }) => !needs || this.inputs.choices[needs]);
  }

  /** The hand, and every group of this game. */
  get groups() {
    return [this.cards.hand, ...Object.values(this.inputs.groups).flat()];
  }

  get blank() {
    return this.groups.every(isBlank);
  }

  /** Whether the last Clear can still be taken back. */
  get restorable() {
    return this.blank && this.#kept.cleared?.family === this.family;
  }

  /** What is not named is as it last was for that game, unless the cards in sight need another. */
  choose(gameName, rulesName = null, family = null) {
    const game = named(this.#games, gameName) ?? this.#games[0];
    const last = this.#kept.chosen[game.name] ?? {};
    const inSight = this.game && !this.blank ? this.family : null;
    const usual = [named(game.rule_sets, last.rules), ...game.rule_sets].filter(Boolean);
    const rules = named(game.rule_sets, rulesName) ?? usual.find(({ decks }) => inSight in decks) ?? usual[0];
    const families = [family, inSight, last.rules === rules.name && last.family, ...Object.keys(rules.decks)];
    Object.assign(this, { game, rules, family: families.find((each) => each in rules.decks) });
    this.#kept.chosen[game.name] = { rules: rules.name, family: this.family };
  }

  /** Forget, in every game of this deck, the inputs that ask for advice. Returns their groups. */
  dropQuestion() {
    return this.#games.flatMap((game) => {
      const { groups = {}, choices = {} } = this.cards.games[game.name] ?? {};
      return game.rule_sets.flatMap(adviceInputs).flatMap(({ name }) => {
        const dropped = groups[name] ?? [];
        delete groups[name];
        delete choices[name];
        return dropped;
      });
    });
  }

  clear() {
    if (!this.blank) this.#kept.cleared = { family: this.family, cards: this.cards };
    delete this.#kept.decks[this.family];
  }

  restore() {
    this.#kept.decks[this.family] = this.#kept.cleared.cards;
    this.#kept.cleared = null;
  }

  save() {
    memory.set("hand", { ...this.#kept, game: this.game.name, rules: this.rules.name, family: this.family });
    this.#saved = JSON.stringify(memory.get("hand"));
  }
}
