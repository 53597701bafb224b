// Melds on the table: a line for each, and the sheet in which one is corrected, split or joined.

import { cardImage, cardIndex, cardName } from "./cards.js";
import { field } from "./controls.js";
import { fill, h, icon } from "./dom.js";
import { openSheet } from "./frame.js";
import { t } from "./words.js";
import { slot, stateOf } from "./zone-view.js";

/** @import { Row } from "./groups.js" */
/** @import { Mark, Zone } from "./types.js" */

/**
 * @param {Zone} zone
 * @param {Row} row
 */
export const isDoubted = (zone, { items, sound }) => sound === false || items.some((item) => item.doubt) || Boolean(zone.verdict.doubtAbout(items));

/**
 * @param {Zone} zone
 * @param {Row} row
 * @param {number} number As on the photo.
 * @param {() => void} onclick
 */
function meldLine(zone, row, number, onclick) {
  const faces = row.items.map((item) =>
    h("span", { class: `meld-card ${stateOf(zone, item)}`, "data-card": item.card }, cardImage(zone.family, item.card ?? "back"), h("b", {}, item.card ? cardIndex(item.card, zone.family) : "?")),
  );
  const names = row.items.map((item) => (item.card ? cardName(zone.family, item.card) : "?")).join(", ");
  return h(
    "button",
    { class: isDoubted(zone, row) ? "meld unsure" : "meld", "aria-label": `${t("meld", { n: number })}: ${names}. ${row.label ?? ""}`, onclick },
    h("span", { class: "number" }, number),
    h("span", { class: "meld-cards" }, faces),
    h("span", { class: "worth" }, row.label),
  );
}

/** @param {Zone} zone */
export function meldLines(zone) {
  /** @type {Row[]} */
  const rows = zone.rows;
  const lines = rows.map((row, index) => meldLine(zone, row, index + 1, () => openMeld(zone, row.items)));
  const twice = rows.some((row) => row.sound && zone.verdict.doubtAbout(row.items) && rows.some((other) => other !== row && codesOf(other) === codesOf(row)));
  return h(
    "div",
    { class: "melds" },
    lines,
    h("button", { onclick: () => zone.pick() }, icon("plus"), t("add_meld")),
    twice && h("button", { onclick: () => zone.countEveryPhoto() }, t("both_melds")),
  );
}

const codesOf = (/** @type {Row} */ { items }) => items.map((item) => item.card).sort().join();

/**
 * @param {Zone} zone
 * @param {Mark[]} held The meld's cards as the sheet opens.
 */
export function openMeld(zone, held) {
  // The rules may have split it from a group. From here on it is a group of its own.
  const isWhole = held[0].group && zone.items.every((/** @type {Mark} */ item) => held.includes(item) || item.group !== held[0].group);
  if (!isWhole) zone.rearrange(held);
  const { group } = held[0];
  const body = h("div", { class: "stack" });
  const done = (/** @type {() => void} */ change) => () => {
    if (!sheet.open) return;
    sheet.close();
    change();
  };

  function draw() {
    /** @type {Row[]} */
    const rows = zone.rows;
    const own = rows.filter((row) => row.items[0].group === group);
    const items = own.flatMap((row) => row.items);
    const split = (/** @type {number} */ place) =>
      h("button", { class: "split", "aria-label": t("split_at", { n: place }), onclick: done(() => zone.rearrange(items.slice(0, place), items.slice(place))) }, icon("scissors"));
    const others = rows.flatMap((row, index) => (own.includes(row) ? [] : meldLine(zone, row, index + 1, done(() => zone.rearrange([...items, ...row.items])))));
    const doubt = zone.verdict.doubtAbout(items);
    const confirmable = !doubt && items.every((item) => item.card) && items.some((item) => item.doubt);
    fill(
      body,
      h("p", { class: doubt ? "warning doubted" : "warning", role: "status" }, doubt ?? own.map((row) => row.label).filter(Boolean).join(" + ")),
      h("div", { class: "splittable" }, items.map((item, place) => [place > 0 && split(place), slot(zone, item)])),
      h("p", { class: "hint" }, t("meld_tip")),
      h("div", { class: "buttons small" }, h("button", { onclick: () => zone.pick(group) }, t("add_cards")), h("button", { class: "danger", onclick: done(() => zone.discard(items)) }, t("remove_meld"))),
      confirmable
        ? h("button", { class: "primary", onclick: done(() => zone.confirm(items)) }, t("meld_right"))
        : h("button", { class: "primary", onclick: () => sheet.close() }, t("done")),
      items.length > 0 && others.length > 0 && field(t("join_meld"), h("div", { class: "melds" }, others)),
    );
  }

  const number = zone.rows.findIndex((/** @type {Row} */ row) => row.items.includes(held[0])) + 1;
  const sheet = openSheet(t("meld", { n: number }), body);
  Object.assign(zone, { onDraw: draw });
  sheet.addEventListener("close", () => zone.onDraw === draw && (zone.onDraw = null));
  draw();
}
