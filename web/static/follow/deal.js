// A deal that the camera follows, as it is kept on the phone. The back end works out its tricks
// anew from this, so a reload loses none and one correction mends all that follows.

import { request } from "../common/api.js";
import { memory } from "../common/memory.js";

/** @import { Rules, Tally } from "../common/types.js" */

/**
 * @typedef {object} Kept
 * @property {number} players
 * @property {string | null} trump Null until the turned-up card tells it.
 * @property {number} leader
 * @property {{event: string}[]} events
 * @property {Record<number, (string | null)[]>} corrections By a trick's `index`.
 * @property {Kept["corrections"][]} earlier The corrections as they were before each.
 * @property {number[][]} cantes By side.
 * @property {boolean} ended Whether the players have said so.
 * @property {boolean} open Whether its screen is in sight.
 * @property {number} seen The state of the match when the deal began.
 *
 * @typedef {object} Trick
 * @property {number} index
 * @property {(string | null)[]} cards
 * @property {number} leader
 * @property {number} winner
 * @property {number} points
 * @property {boolean} sure
 * @property {string | null} why
 * @property {number[]} deduced
 *
 * @typedef {object} Deal
 * @property {string | null} trump
 * @property {Trick[]} tricks
 * @property {(string | null)[]} current
 * @property {number[]} points
 * @property {boolean} sure
 * @property {boolean} over
 * @property {object | null} entry
 */

/** @param {string} match */
export function keptDeal(match) {
  const name = `follow.${match}`;
  return {
    get: () => /** @type {Kept | null} */ (memory.get(name)),
    keep: (/** @type {Kept} */ kept) => memory.set(name, kept),
    drop: () => memory.remove(name),
  };
}

/**
 * @param {Tally} tally
 * @param {Rules} rules
 * @param {Kept} kept
 * @param {AbortSignal} signal
 * @returns {Promise<Deal>}
 */
export function workOut({ game }, rules, { players, trump, leader, events, corrections, cantes, ended }, signal) {
  const question = { game, rules: rules.name, players, trump, leader, events, corrections, cantes, ended };
  return request("POST", "/page/follow", question, /** @type {any} */ ({ signal }));
}
