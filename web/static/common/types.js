// The shapes that the page's scripts pass around.

/**
 * @typedef {[number, number]} Point
 *
 * @typedef {object} Mark One card of a zone. An unread one's `card` is null.
 * @property {string | null} card
 * @property {boolean} doubt
 * @property {string[]} guesses
 * @property {Point[]} [outline]
 * @property {string} [group] Shared by the cards that touch, or that a player put in one meld.
 * @property {number} [place] Its place in that group.
 *
 * @typedef {import("./zone.js").Zone & Record<string, any>} Zone
 *
 * @typedef {object} Tally A match as `/v1/tallies` gives it.
 * @property {string} id
 * @property {number} seq
 * @property {string} game
 * @property {string} family
 * @property {string[]} names
 * @property {number[]} winners
 * @property {number[]} [out]
 * @property {string | null} rematch
 * @property {boolean} can_undo
 *
 * @typedef {Record<string, any> & {decks: Record<string, string[]>, copies: number, jokers: number}} Rules A rule set as `/page/games` describes it.
 *
 * @typedef {object} FormParts What a form of a tally's entry is made from.
 * @property {Tally} tally
 * @property {Rules} rules
 * @property {Record<string, any>} entry
 * @property {Record<string, any>} values
 * @property {() => void} changed
 * @property {() => void} judged
 */

export {};
