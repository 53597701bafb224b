// The score of the cards on the page. While any card is in doubt, so is the score.

import { request } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";

export class Result {
  element = h("section", { role: "status", hidden: true });
  /** The headline again, in sight while the inputs far below it are changed. */
  pinned = h("p", { "aria-hidden": true, hidden: true });
  #asking = null;
  #offer;

  /** `offer(name)` makes the button that opens an input which the score waits for. */
  constructor(offer) {
    this.#offer = offer;
    new IntersectionObserver((seen) => (this.pinned.hidden = seen.at(-1).isIntersecting)).observe(this.element);
  }

  hide() {
    this.#asking?.abort();
    fill(this.element).hidden = true;
  }

  /** Say why there is no score to ask for. */
  wait(reason) {
    this.#asking?.abort();
    this.#draw("waiting", h("h2", {}, t("no_score")), h("p", {}, reason));
  }

  /**
   * `doubt` is what a player has yet to settle, `lacking` a needed input, and `note` what is not
   * counted. `toCome` is how many cards a whole hand lacks. `onScored` hears the answer, or null.
   */
  async show(question, about) {
    const { lacking, note, toCome, onScored } = about;
    this.#asking?.abort();
    const { signal } = (this.#asking = new AbortController());
    if (this.element.hidden) this.#draw("waiting", h("h2", {}, t("no_score")));
    this.element.setAttribute("aria-busy", true);
    const score = await request("POST", "/page/score", question, { signal, attempts: 2 }).catch((error) => error);
    if (signal.aborted) return;
    onScored?.(score instanceof Error ? null : score);
    const doubt = about.doubt || score.doubts?.[0]?.message;
    const warnings = [doubt, note].filter(Boolean).map((text) => h("p", { class: "warning" }, text));
    if (score instanceof Error) {
      const action = score.passing ? h("button", { onclick: () => this.show(question, about) }, t("retry")) : lacking && this.#offer(lacking);
      const why = (score.passing || !doubt) && h("p", {}, score.code === "card-count" && toCome > 0 ? t("to_come", { n: toCome }) : score.message);
      return this.#draw(doubt ? "unsure" : "waiting", h("h2", {}, t("no_score")), warnings, why, action);
    }
    const headline = doubt && !score.waits_for ? t("unsure_score", { score: score.headline }) : score.headline;
    const state = doubt ? "unsure" : score.waits_for ? "waiting" : "sure";
    const title = h("h1", { class: headline.length > 20 ? "long" : null }, headline);
    // Where the headline is one of a list, as among Red7's rules, or the sum of melds, the first line does not explain it.
    const shown = doubt || score.parts.length || score.explanation.includes(score.headline) ? 0 : 1;
    this.#draw(state, title, warnings, this.#reasons(score.explanation, shown), score.waits_for && this.#offer(score.waits_for));
  }

  /** The first `shown` lines, and the others at a tap: the cards must stay in sight. */
  #reasons(lines, shown) {
    const list = (some) => some.length > 0 && h("ul", {}, some.map((line) => h("li", {}, line)));
    const open = Boolean(this.element.querySelector("details[open]"));
    const rest = list(lines.slice(shown));
    return [list(lines.slice(0, shown)), rest && h("details", { open }, h("summary", {}, t("details")), rest)];
  }

  #draw(state, title, ...content) {
    Object.assign(this.pinned, { className: `pinned ${state}`, textContent: title.textContent });
    Object.assign(fill(this.element, title, content), { className: `panel result ${state}`, hidden: false });
    this.element.setAttribute("aria-busy", false);
  }
}
