// How a zone's cards lie together, and what the game's rules make of that.

/** @import { Mark, Point, Zone } from "./types.js" */

/**
 * @typedef {{items: Mark[], label?: string, sound?: boolean}} Row A meld, or what is left over.
 * @typedef {object} Scored The fields of `/page/score` that name cards, by their indices.
 * @property {{cards: number[], label: string, sound: boolean}[]} parts
 * @property {{message: string, cards: number[], suspects: {index: number, card: string}[]}[]} doubts
 */

/**
 * The marks that touch, each list as it lies. Picked cards lie together.
 * @param {Mark[]} marks
 */
export function groupsOf(marks) {
  const names = [...new Set(marks.map((mark) => mark.group))];
  return names.map((name) => marks.filter((mark) => mark.group === name).sort((a, b) => (a.place ?? 0) - (b.place ?? 0)));
}

/**
 * What `/page/score` is told of how the cards lie, or null for a hand or pile on a player's word.
 * @param {Zone} zone
 */
export function seenIn(zone) {
  if (!zone.photographed && !zone.laysMelds) return null;
  /** @type {Mark[]} */
  const named = zone.items.filter((/** @type {Mark} */ mark) => mark.card);
  const groups = groupsOf(named);
  /** @type {{marks: Mark[] | null, distinct?: boolean}[]} */
  const shots = zone.group.shots;
  const photoOf = (/** @type {Mark[]} */ [first]) => shots.findIndex((shot) => shot.marks?.includes(first));
  return {
    groups: groups.map((group) => group.map((mark) => named.indexOf(mark))),
    photos: shots.every((shot) => shot.distinct) ? [] : groups.map(photoOf),
    guesses: named.map((mark) => mark.guesses),
  };
}

/** The melds that the rules found among a zone's cards, and their doubts. */
export class Verdict {
  /** @type {{message: string, items: Mark[]}[]} */
  doubts = [];
  /** @type {Map<Mark, string[]>} The cards that would mend a meld, by the mark that they would replace. */
  suspects = new Map();
  /** @type {Map<string, {places: number[], label: string, sound: boolean}[]>} By a group's cards, so that they outlast a change to another group. */
  #parts = new Map();

  /**
   * @param {Mark[][]} groups
   * @param {Mark[]} named The cards that were scored, in that order.
   * @param {Scored | null} scored
   */
  take(groups, named, scored) {
    this.forgetDoubts();
    this.#parts.clear();
    for (const { message, cards, suspects } of scored?.doubts ?? []) {
      this.doubts.push({ message, items: cards.map((index) => named[index]) });
      for (const { index, card } of suspects) this.suspects.set(named[index], [...(this.suspects.get(named[index]) ?? []), card]);
    }
    for (const group of groups) {
      const parts = (scored?.parts ?? [])
        .map(({ cards, label, sound }) => ({ places: cards.map((index) => group.indexOf(named[index])), label, sound }))
        .filter(({ places }) => !places.includes(-1));
      if (parts.flatMap(({ places }) => places).length === group.length) this.#parts.set(keyOf(group), parts);
    }
  }

  forgetDoubts() {
    this.doubts = [];
    this.suspects.clear();
  }

  /**
   * A group as the rules split it, or else whole.
   * @param {Mark[]} group
   * @returns {Row[]}
   */
  rowsOf(group) {
    const parts = this.#parts.get(keyOf(group));
    return parts?.map(({ places, label, sound }) => ({ items: places.map((place) => group[place]), label, sound })) ?? [{ items: group }];
  }

  /** @param {Mark[]} items */
  doubtAbout(items) {
    return this.doubts.find((doubt) => doubt.items.some((item) => items.includes(item)))?.message;
  }
}

const keyOf = (/** @type {Mark[]} */ group) => group.map((mark) => mark.card).join();

/**
 * The convex hull of some points.
 * @param {Point[]} points
 */
export function hull(points) {
  const turn = (/** @type {Point} */ a, /** @type {Point} */ b, /** @type {Point} */ c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

  /** @param {Point[]} ordered */
  function half(ordered) {
    /** @type {Point[]} */
    const chain = [];
    for (const point of ordered) {
      while (chain.length > 1 && turn(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  }

  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.reverse())];
}
