// The list of this phone's matches.

import { addressOf } from "../common/addresses.js";
import { request } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { language, t } from "../common/words.js";
import { verdict } from "./ending.js";
import { earlierMatches, hear, onHeard } from "./known.js";
import { onWrites, writesOf } from "./outbox.js";

const TIME = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const AT_ONCE = 12;

export function earlierList(rulesOf) {
  const list = h("section", { class: "panel earlier-list" });
  let shown = 0;

  function link({ id, title, names, scores, created, tally }) {
    const [began, unsaved] = [new Date(created), writesOf(id).length];
    const year = began.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const time = h("time", { class: "hint", datetime: created }, began.toLocaleString(language, { ...TIME, year }));
    return h(
      "a",
      { class: "earlier", href: addressOf(`/tally/${id}`) },
      h("span", { class: "row" }, h("b", {}, tally ? rulesOf(tally).tally.title : title), time),
      h("span", {}, names.map((name, side) => [side > 0 && "\u00a0· ", h("bdi", {}, name), "\u00a0", h("b", { class: "pill" }, scores[side])])),
      tally?.winners.length > 0 && h("span", { class: "verdict" }, verdict(tally)),
      unsaved > 0 && h("span", { class: "danger" }, t("unsaved_count", { n: unsaved })),
    );
  }

  function draw() {
    const matches = earlierMatches();
    const older = matches.length > shown && h("button", { onclick: showMore }, t("older"));
    fill(list, h("h2", {}, t("earlier")), matches.slice(0, shown).map(link), older).hidden = !matches.length;
  }

  /** Other phones may have played on, or taken a win back. */
  function showMore() {
    for (const { id } of earlierMatches().slice(shown, (shown += AT_ONCE))) {
      request("GET", `/v1/tallies/${id}`, undefined, { attempts: 1 }).then(hear, () => {});
    }
    draw();
  }

  onHeard(draw);
  onWrites(draw);
  window.addEventListener("pageshow", draw);
  showMore();
  return list;
}
