// What a rule set needs besides the hand (a muestra, the table, piles), drawn from its description.

import { chips, field, menu, row, stepper, toggle } from "../common/controls.js";
import { fill, h, icon } from "../common/dom.js";
import { isBlank } from "../common/shots.js";
import { t } from "../common/words.js";
import { zonePanel } from "../common/zone-view.js";
import { adviceInputs } from "./state.js";
import { holdsCards } from "./zones.js";

const SHORT = 3;

export class GameInputs {
  /** The inputs without which there is no score, and the others. */
  needed = h("div", { class: "stack" });
  optional = h("div", { class: "stack optional" });
  /** Those that describe the play, for advice. */
  advice = h("div", { class: "stack" });

  constructor(state, zones, onChange) {
    Object.assign(this, { state, zones, onChange });
  }

  /** The inputs that are given, as `handscan.score` takes them. An open, empty table is an empty table. */
  values({ advice = true } = {}) {
    const wanted = (input) => advice || !adviceInputs(this.state.rules).includes(input);
    return Object.fromEntries(this.state.asked.filter(wanted).map((input) => [input.name, this.#value(input)]));
  }

  /** The labels of this game's inputs that hold cards which these rules do not take. */
  setAside() {
    const { game, rules, inputs } = this.state;
    const unused = ({ name }) => !rules.inputs.some((taken) => taken.name === name) && inputs.groups[name]?.some((group) => !isBlank(group));
    return [...new Set(game.rule_sets.flatMap((set) => set.inputs).filter(unused).map(({ label }) => label))];
  }

  /** The choices of the input `name`, or a button that opens it and brings it into view. */
  opener(name) {
    const input = this.state.rules.inputs.find((each) => each.name === name);
    if (holdsCards(input)) return h("button", { onclick: () => this.#open(input) }, icon("plus"), t("add_input", { input: input.label }));
    return chips(input.label, input.choices, null, (value) => this.set({ [name]: value }));
  }

  /** Choose these values, by the inputs' names. */
  set(choices) {
    this.#edit(() => Object.assign(this.state.inputs.choices, choices));
  }

  draw() {
    const forAdvice = adviceInputs(this.state.rules);
    fill(this.needed, this.zones.inputs.filter((input) => input.required).map((input) => this.#panels(input)));
    fill(this.optional, this.#optional((input) => !forAdvice.includes(input)));
    fill(this.advice, this.#optional((input) => input.needs));
  }

  #optional(isWanted) {
    const inputs = this.zones.inputs.filter((input) => isWanted(input) && !input.required);
    const adders = inputs.filter((input) => this.zones.hasRoom(input)).map((input) => h("button", { onclick: () => this.#open(input) }, icon("plus"), input.label));
    const controls = this.state.asked.filter((input) => isWanted(input) && !holdsCards(input)).map((input) => this.#control(input));
    return [
      inputs.map((input) => this.#panels(input)),
      adders.length > 0 && h("div", { class: "buttons" }, adders),
      controls.length > 0 && h("div", { class: "panel stack settings" }, controls),
    ];
  }

  #value(input) {
    if (input.kind === "flag") return this.state.flagsFor(input.name)[input.name];
    if (input.kind === "choice") return input.choices.find(([value]) => value === this.state.inputs.choices[input.name])?.[0];
    if (input.kind === "numbers") {
      const numbers = this.#counted().map(({ group }) => group.numbers?.[input.name] ?? 0);
      return numbers.some(Boolean) ? numbers : null;
    }
    const cards = this.zones.of(input).map((zone) => zone.cards);
    if (input.repeated) return cards;
    return input.kind === "card" && !cards[0]?.length ? null : cards[0];
  }

  /** The zones that each have a number, such as their sweeps. It is kept with their cards. */
  #counted() {
    const { hand, handAmong } = this.zones;
    return [hand, ...(handAmong ? this.zones.of(handAmong) : [])];
  }

  #panels(input) {
    return this.zones.of(input).map((zone, index) => {
      const remove = input.required ? null : () => this.#edit(() => this.zones.close(input, zone));
      return zonePanel(zone, index === 0 && h("p", { class: "hint" }, input.help), remove);
    });
  }

  #control({ name, kind, label, help, choices, needs }) {
    const setter = (values) => (value) => {
      values[name] = value;
      this.onChange();
    };
    const [flags, { inputs }] = [this.state.flagsFor(name), this.state];
    if (kind === "flag") return toggle(label, flags[name], setter(flags));
    if (kind === "choice") {
      const control = menu(label, [[null, "—"], ...choices], inputs.choices[name] ?? null, setter(inputs.choices));
      return choices.every(([, text]) => text.length <= SHORT) ? row(label, control) : field(label, control, !needs && h("p", { class: "hint" }, help));
    }
    const counter = (title, { group }) => stepper(title, group.numbers?.[name] ?? 0, 0, 20, setter((group.numbers ??= {})));
    const zones = this.#counted();
    if (zones.length === 1) return row(label, counter(label, zones[0]));
    return field(label, zones.map((zone) => row(zone.label, counter(`${label}: ${zone.label}`, zone))));
  }

  #open(input) {
    let zone;
    this.#edit(() => (zone = this.zones.open(input)));
    zone.cardsElement.scrollIntoView({ block: "center" });
  }

  #edit(change) {
    change();
    this.draw();
    this.onChange();
  }
}
