// The sides of a match, with the buttons that add to them. They are built once, so that a finger
// on its way down never loses its button to another phone's point.

import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { matchsticks } from "./matchsticks.js";

/** Returns {element, update(tally, waiting)}. `add(entry)` writes one, and `more(side)` opens a sheet. */
export function makeScores(first, rules, { add, more }) {
  const { form, taps, start } = rules.tally;
  const goal = form === "lives" ? start : first.target;

  function sticksSide(name, side, { score, unsent, drawing }) {
    const adder = (points, attributes, ...content) =>
      h("button", { "aria-label": `${name} +${points}`, onclick: () => add({ side, points }), ...attributes }, content);
    return h(
      "div",
      { class: "side", "data-side": side },
      adder(taps[0], { class: "sticks", "aria-label": null }, h("b", { class: "name" }, name), h("span", { class: "standing" }, score, unsent), drawing),
      h("div", { class: "points" }, taps.map((points) => adder(points, {}, `+${points}`))),
      h("button", { "aria-label": `${name}: ${t("more_points")}`, onclick: () => more(side) }, t("more_points")),
    );
  }

  function scoreRow(name, side, { score, unsent, drawing }) {
    const won = taps.length > 0 && h("button", { "aria-label": `${name} +1`, onclick: () => add({ side }) }, "+1");
    return h("li", { "data-side": side }, h("b", { class: "name" }, name), h("span", { class: "standing" }, score, unsent), won, goal && drawing);
  }

  const sticks = form === "matchsticks";
  const parts = first.names.map(() => ({
    score: h("span", { class: "score" }),
    unsent: h("span", { class: "unsent-points", title: t("unsent") }),
    drawing: sticks ? h("span", { class: "halves" }) : h("progress", { class: rules.tally.lowest_wins && "losing", max: goal, "aria-hidden": true }),
    shown: null,
  }));
  const element = sticks ? h("div", { class: "sides" }) : h("ol", { class: taps.length ? "panel scores wins" : "panel scores" });
  let names = [];

  function update(tally, waiting) {
    if (tally.names.some((name, side) => name !== names[side])) {
      names = tally.names;
      fill(element, names.map((name, side) => (sticks ? sticksSide : scoreRow)(name, side, parts[side])));
    }
    for (const button of element.querySelectorAll("button")) button.disabled = tally.winners.length > 0;
    parts.forEach((part, side) => {
      const own = taps.length ? waiting.filter(({ entry, line }) => !line && entry?.side === side).map(({ entry }) => entry) : [];
      const unsent = own.reduce((sum, { points }) => sum + (points ?? 1), 0);
      fill(part.unsent, unsent > 0 && (own.some(({ falta }) => falta) ? "+…" : `+${unsent}`));
      const score = tally.scores[side];
      element.children[side].classList.toggle("out", Boolean(tally.out?.includes(side)));
      if (score === part.shown) return;
      fill(part.score, h("span", { class: part.shown === null || sticks ? null : "new" }, score));
      if (sticks) fill(part.drawing, matchsticks(score, tally.target, part.shown ?? score));
      else part.drawing.value = score;
      part.shown = score;
    });
  }

  return { element, update };
}
