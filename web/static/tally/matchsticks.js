// Truco's score as players lay it out: five matches to a square, the malas above the buenas.

import { h, svg } from "../common/dom.js";
import { t } from "../common/words.js";

const HALF = 15;
const SQUARE = 5;
// Tail and head of each match: four sides, then the diagonal.
const STICKS = [
  [6, 52, 6, 11],
  [12, 6, 53, 6],
  [58, 12, 58, 53],
  [52, 58, 11, 58],
  [14, 50, 48, 16],
];

function square(first, score, before, target) {
  const sticks = STICKS.map(([x1, y1, x2, y2], index) => {
    const point = first + index + 1;
    if (point > score) return index < 4 && point <= target && svg("line", { class: "place", x1, y1, x2, y2 });
    const head = svg("circle", { cx: x2, cy: y2, r: 3.8 });
    return svg("g", { class: point > before ? "match new" : "match" }, svg("line", { x1, y1, x2, y2 }), head);
  });
  return svg("svg", { viewBox: "0 0 64 64", "aria-hidden": true }, sticks);
}

/** The squares of `score`. Matches beyond `before` drop into place. */
export function matchsticks(score, target, before) {
  const half = (first, name, label) =>
    h(
      "span",
      { class: `half ${name}` },
      label && h("span", { class: "caption" }, label),
      h("span", { class: "squares" }, [0, 1, 2].map((index) => square(first + index * SQUARE, score, before, target))),
    );
  return target > HALF ? [half(0, "malas", t("malas")), half(HALF, "buenas", t("buenas"))] : half(0, "only");
}
