// Keeps the phones of one table in one match: a match and its rematch each watch the other.

import { addressOf } from "../common/addresses.js";
import { follow } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { goToTally } from "./ending.js";
import { earlierMatches, hear, isFresh, lastKnown, onHeard } from "./known.js";
import { writesOf } from "./outbox.js";

/** @import { Tally } from "../common/types.js" */

/**
 * Goes where the play goes on, unless that would interrupt the player. Returns the element that
 * points to the other match while both are open.
 * @param {string} id
 */
export function followRematches(id) {
  const element = h("div", { class: "stack" });
  /** @type {string | undefined} */
  const previous = earlierMatches().find((/** @type {{tally?: Tally}} */ { tally }) => tally?.rematch === id)?.id;
  /** @type {Map<string, Tally>} */
  const before = new Map();
  /** @type {Set<string>} */
  const watched = new Set([id]);
  let wasOver = Boolean(previous && lastKnown(previous).winners.length);

  /** @param {Tally} news */
  function playMovesTo(news) {
    const [tally, last] = [lastKnown(id), before.get(news.id)];
    if (news.id === id) return last && !last.rematch && news.rematch;
    if (news.id === tally.rematch) return last && tally.winners.length > 0 && !news.winners.length && news.id;
    if (news.id !== previous) return null;
    const reopened = wasOver && !news.winners.length;
    wasOver = news.winners.length > 0;
    return reopened && !tally.can_undo && previous;
  }

  function draw() {
    const { rematch, winners } = lastKnown(id);
    for (const other of [previous, rematch].filter((match) => match && !watched.has(match))) {
      watched.add(other);
      follow(`/v1/tallies/${other}/live`, { onMessage: hear, onStatus() {} });
    }
    const pointer = (/** @type {string} */ to, /** @type {string} */ text) => h("a", { class: "button pointer", href: addressOf(`/tally/${to}`) }, text);
    fill(
      element,
      previous && !wasOver && pointer(previous, t("previous_reopened")),
      rematch && !winners.length && lastKnown(rematch)?.can_undo && pointer(rematch, t("rematch_begun")),
    );
  }

  if (isFresh(id)) before.set(id, lastKnown(id));
  onHeard((/** @type {Tally} */ news) => {
    const next = playMovesTo(news);
    before.set(news.id, news);
    if (next && !document.querySelector("dialog[open]") && !writesOf(id).length) goToTally(next);
    draw();
  });
  draw();
  return element;
}
