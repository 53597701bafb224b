// A zone of an entry's form, whose cards the game's rules look at whenever they change.

import { request } from "../common/api.js";
import { packOf } from "../common/cards.js";
import { h } from "../common/dom.js";
import { seenIn } from "../common/groups.js";
import { Zone } from "../common/zone.js";

/** @import { FormParts } from "../common/types.js" */

/**
 * `options` are the Zone's own. With `scored`, it is `pending` until the rules have answered, and
 * `worth` shows what they said.
 * @param {FormParts} form
 * @param {string} label
 * @param {object} group
 * @param {Record<string, any>} options
 */
export function formZone({ tally, rules, changed, judged }, label, group, { scored = true, onChange = () => {}, ...options }) {
  const { game, family } = tally;
  const worth = h("p", { class: "count", role: "status" });
  /** @type {AbortController | null} */
  let asking = null;

  async function ask() {
    asking?.abort();
    asking = null;
    worth.textContent = "";
    if (!scored || zone.busy || !zone.cards.length) return;
    const { signal } = (asking = new AbortController());
    const question = { game, rules: rules.name, family, cards: zone.cards, inputs: {}, seen: seenIn(zone), photographed: zone.photographed };
    // The entry's own preview tells of a refusal.
    const score = await request("POST", "/page/score", question, /** @type {any} */ ({ signal, attempts: 1 })).catch(() => null);
    if (signal.aborted) return;
    asking = null;
    zone.judged(score);
    worth.textContent = score && !zone.doubt ? score.headline : "";
    judged();
  }

  /** @type {import("../common/types.js").Zone} */
  const zone = new Zone(label, group, /** @type {any} */ ({
    family,
    pack: () => packOf(rules, family),
    query: () => ({ game, rules: rules.name }),
    onChange() {
      ask();
      onChange();
      changed();
    },
    ...options,
  }));
  ask();
  return { zone, worth, pending: () => zone.busy || asking !== null };
}
