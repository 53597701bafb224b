// The score of the cards on the page. While any card is in doubt, so is the score.

import { request } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";

export class Result {
  element = h("section", { role: "status", hidden: true });
  #asked = 0;
  #offer;

  /** `offer(name)` makes the button that opens an input which the score waits for. */
  constructor(offer) {
    this.#offer = offer;
  }

  hide() {
    this.#asked++;
    fill(this.element).hidden = true;
  }

  async show(question, zones) {
    const asked = ++this.#asked;
    this.element.setAttribute("aria-busy", true);
    const score = await request("POST", "/page/score", question).catch((error) => error);
    if (asked !== this.#asked) return;
    const unread = zones.some((zone) => zone.items.some((item) => item.card === null));
    const failed = zones.find((zone) => zone.notice);
    const doubt =
      (unread && t("name_unread")) ||
      zones.map((zone) => zone.doubt).find(Boolean) ||
      (failed && `${failed.label}: ${failed.notice}`);
    const warning = doubt && h("p", { class: "warning" }, doubt);
    if (score instanceof Error) {
      const retry = score.code === "offline" && h("button", { onclick: () => this.show(question, zones) }, t("retry"));
      this.#draw(warning ? "unsure" : "waiting", h("h2", {}, t("no_score")), warning, !unread && h("p", {}, score.message), retry);
    } else {
      const headline = warning && !score.waits_for ? t("unsure_score", { score: score.headline }) : score.headline;
      const lines = h("ul", {}, score.explanation.map((line) => h("li", {}, line)));
      const give = score.waits_for && this.#offer(score.waits_for);
      const state = warning ? "unsure" : score.waits_for ? "waiting" : "sure";
      this.#draw(state, h("h1", { class: headline.length > 20 ? "long" : null }, headline), warning, lines, give);
    }
  }

  #draw(state, ...content) {
    Object.assign(fill(this.element, content), { className: `panel result ${state}`, hidden: false });
    this.element.setAttribute("aria-busy", false);
  }
}
