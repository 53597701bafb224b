// What to answer or to play with the hand in sight. The hand's value stays above it.

import { request } from "../common/api.js";
import { chips } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";

/** @import { Rules } from "../common/types.js" */
/** @typedef {{label: string, inputs: Record<string, string>}} Prompt */

export class Advice {
  element = h("section", { class: "stack advising", hidden: true });
  #prompts = h("div", { class: "buttons prompts" });
  #answer = h("div", { class: "answer", role: "status" });
  #first = h("div");
  #situation = h("details", { class: "situation" });
  #panel = h("div", { class: "panel stack advised" });
  /** @type {AbortController | null} */
  #asking = null;
  #inputs;
  #onDrop;

  /**
   * @param {import("./inputs.js").GameInputs} inputs
   * @param {() => void} onDrop Called when the player asks no longer.
   */
  constructor(inputs, onDrop) {
    this.#inputs = inputs;
    this.#onDrop = onDrop;
    fill(this.#panel, this.#answer, this.#first, fill(this.#situation, h("summary", {}, t("advice_more")), inputs.advice));
    fill(this.element, this.#prompts, this.#panel);
  }

  hide() {
    this.#asking?.abort();
    this.element.hidden = true;
  }

  /**
   * Offer the rule set's questions, and answer the one that is asked.
   * @param {Rules} rules
   * @param {{inputs: Record<string, any>}} question For `/page/score`, with every input.
   * @param {string | false | undefined} doubt
   */
  async show(rules, question, doubt) {
    this.#asking?.abort();
    /** @type {Prompt[]} */
    const prompts = rules.prompts;
    this.element.hidden = !prompts.length;
    if (!prompts.length) return;
    // The input that all the others need: who is mano.
    const first = rules.inputs.find((/** @type {{name: string}} */ { name }) => rules.inputs.some((/** @type {{needs: string}} */ input) => input.needs === name));
    const given = question.inputs;
    this.#drawPrompts(prompts, first.name, given);
    this.#panel.hidden = !given[first.name];
    if (this.#panel.hidden) return;
    const choose = (/** @type {string} */ value) => this.#inputs.set({ [first.name]: value });
    fill(this.#first, h("span", { class: "caption" }, t("who_is_mano")), chips(t("who_is_mano"), first.choices, given[first.name], choose));

    const { signal } = (this.#asking = new AbortController());
    this.#answer.setAttribute("aria-busy", true);
    const score = await request("POST", "/page/score", question, /** @type {any} */ ({ signal, attempts: 2 })).catch((error) => error);
    if (signal.aborted) return;
    this.#answer.setAttribute("aria-busy", false);
    if (score instanceof Error) {
      const retry = Reflect.get(score, "passing") && h("button", { onclick: () => this.show(rules, question, doubt) }, t("retry"));
      const short = Reflect.get(score, "code") === "card-count";
      fill(this.#answer, h("p", { class: "warning doubted" }, score.message, short && ` ${t("advice_short")}`), retry);
      this.#situation.open ||= short;
      return;
    }
    const [headline, reason, ...more] = score.advice;
    const details = more.length > 0 && h("details", {}, h("summary", {}, t("advice_why")), more.map((/** @type {string} */ line) => h("p", {}, line)));
    fill(this.#answer, h("h2", { class: doubt ? "doubted" : null }, doubt ? t("unsure_score", { score: headline }) : headline), reason && h("p", {}, reason), details);
  }

  /**
   * @param {Prompt[]} prompts
   * @param {string} first
   * @param {Record<string, any>} given
   */
  #drawPrompts(prompts, first, given) {
    const unsaid = Object.fromEntries(Object.keys(prompts[0].inputs).map((name) => [name, undefined]));
    const ownTurn = { label: t("advice_turn"), inputs: { ...unsaid, [first]: "me" } };
    const buttons = [...prompts, ownTurn].map(({ label, inputs }) => {
      const pressed = Boolean(given[first]) && Object.entries(inputs).every(([name, value]) => name === first || given[name] === value);
      const onclick = () => (pressed ? this.#onDrop() : this.#inputs.set({ ...inputs, [first]: given[first] ?? inputs[first] }));
      return h("button", { "aria-pressed": pressed, onclick }, label);
    });
    fill(this.#prompts, buttons);
  }
}
