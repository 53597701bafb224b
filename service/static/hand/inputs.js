// What a rule set needs besides the hand (a muestra, the table, piles), drawn from its description.

import { menu, row, stepper, toggle } from "../common/controls.js";
import { fill, h, icon } from "../common/dom.js";
import { t } from "../common/words.js";
import { Zone } from "../common/zone.js";

const MOST_GROUPS = 4;

export class GameInputs {
  element = h("div", { class: "stack" });
  #zones = new Map();
  #settings = {};

  constructor(rules, family, context) {
    this.inputs = rules.inputs;
    this.context = context;
    this.family = family;
    for (const input of this.inputs.filter(({ kind }) => kind === "card" || kind === "cards")) {
      this.#zones.set(input, input.required ? [this.#newZone(input)] : []);
    }
    this.#draw();
  }

  get zones() {
    return [...this.#zones.values()].flat();
  }

  /** The inputs that are given, as `handscan.score` takes them. An open, empty table is an empty table. */
  values() {
    const values = {};
    for (const input of this.inputs) {
      const [zones, setting] = [this.#zones.get(input), this.#settings[input.name]];
      if (input.kind === "card") values[input.name] = zones[0]?.cards.length ? zones[0].cards : null;
      else if (zones) values[input.name] = input.repeated ? zones.map((zone) => zone.cards) : zones[0]?.cards;
      else if (input.kind === "numbers") values[input.name] = setting?.some(Boolean) ? setting : null;
      else values[input.name] = setting;
    }
    return values;
  }

  /** A button that opens the input `name` and brings it into view. */
  opener(name) {
    const input = this.inputs.find((each) => each.name === name);
    const onclick = () => {
      this.#edit(() => this.#zones.set(input, [this.#newZone(input)]));
      this.element.scrollIntoView({ block: "center" });
    };
    return h("button", { onclick }, icon("plus"), t("add_input", { input: input.label }));
  }

  #newZone(input) {
    const query = () => ({ ...this.context.query(), family: this.family });
    return new Zone(input.label, { ...this.context, query, single: input.kind === "card", gathers: input.repeated });
  }

  #draw() {
    const panels = [];
    const adders = [];
    for (const [input, zones] of this.#zones) {
      zones.forEach((zone, index) => {
        if (input.repeated) zone.label = `${input.label} ${index + 1}`;
        const remove = input.required ? null : () => this.#edit(() => zones.splice(index, 1));
        panels.push(zone.panel(index === 0 && h("p", { class: "hint" }, input.help), remove));
      });
      if (zones.length < (input.repeated ? MOST_GROUPS : 1)) {
        adders.push(h("button", { onclick: () => this.#edit(() => zones.push(this.#newZone(input))) }, icon("plus"), input.label));
      }
    }
    const controls = this.inputs.filter((input) => !this.#zones.has(input)).map((input) => this.#control(input));
    fill(
      this.element,
      panels,
      adders.length > 0 && h("div", { class: "buttons" }, adders),
      controls.length > 0 && h("div", { class: "panel stack settings" }, controls),
    );
  }

  #control({ name, kind, label, choices }) {
    const set = (value) => {
      this.#settings[name] = value;
      this.context.onChange();
    };
    const value = this.#settings[name];
    if (kind === "flag") return toggle(label, value, set);
    if (kind === "choice") return row(label, menu(label, [[null, "—"], ...choices], value ?? null, set));
    // One number for the main cards, and one for each further group.
    const groups = [t("your_cards"), ...[...this.#zones].flatMap(([input, zones]) => (input.repeated ? zones.map((zone) => zone.label) : []))];
    const numbers = (this.#settings[name] = groups.map((_, index) => value?.[index] ?? 0));
    return groups.map((group, index) => {
      const title = groups.length > 1 ? `${label}: ${group}` : label;
      return row(title, stepper(title, numbers[index], 0, 20, (number) => set(Object.assign(numbers, { [index]: number }))));
    });
  }

  #edit(change) {
    change();
    this.#draw();
    this.context.onChange();
  }
}
