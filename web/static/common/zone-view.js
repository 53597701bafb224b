// How a zone looks: its photos with their marks, its cards, and what went wrong.

import { cardImage, cardName, cardTag } from "./cards.js";
import { fill, h, icon } from "./dom.js";
import { guardFinger } from "./finger.js";
import { groupsOf, hull } from "./groups.js";
import { liveButton } from "./live.js";
import { isDoubted, meldLines, openMeld } from "./melds.js";
import { photoButton, photoFigure } from "./photo.js";
import { t } from "./words.js";

export const stateOf = (zone, item) => (item.card === null ? "unread" : item.doubt || zone.verdict.suspects.has(item) ? "unsure" : "sure");

const FEW = 4;

/** A button that goes away under the finger. */
const lastButton = (label, action, attributes = {}) => h("button", { ...attributes, onclick: () => (action(), guardFinger()) }, label);

export function drawZone(zone) {
  const { shots } = zone.group;
  const replacing = zone.readings.size > 0 && !zone.gathers;
  const inSight = shots.filter((shot) => zone.readings.has(shot) || (shot.marks && shot.photo && !replacing));
  fill(
    zone.photosElement,
    shots.filter((shot) => shot.problem).map((shot) => failure(zone, shot.problem, shot)),
    inSight.map((shot) => shotFigure(zone, shot)),
    zone.gathers && shots.filter((shot) => shot.filmed).map((shot) => lastButton(t("remove_count", { n: shot.marks.length }), () => zone.removeShot(shot))),
  );

  const backs = inSight.flatMap((shot) => shot.backs ?? []).length;
  const unsure = shots.filter((shot) => (shot.doubted && zone.mayLackCard) || shot.marks?.some((mark) => mark.doubt));
  const advice = [...new Set(unsure.flatMap((shot) => shot.advice))];
  fill(
    zone.cardsElement,
    zone.joinProblem && failure(zone, zone.joinProblem),
    !replacing && [
      zone.laysMelds ? meldLines(zone) : slots(zone),
      backs > 0 && h("p", { class: "hint backs" }, t("backs", { n: backs })),
      zone.mayLackCard && lastButton(t("all_there"), () => zone.vouch()),
      advice.length > 0 && h("p", { class: "hint advice" }, advice.map((code) => t(`advice_${code}`)).join(" ")),
    ],
  );
  zone.onDraw?.();
}

/** The cards: by their melds if the rules found any, else by their groups if those say anything. */
function slots(zone) {
  const { items, rows } = zone;
  const more = !(zone.single && items.length) && h("button", { class: "slot add", "aria-label": t("add_cards"), onclick: () => zone.pick() }, icon("plus"));
  const groups = zone.gathers || items.length <= FEW ? [] : groupsOf(items).map((group) => ({ items: group }));
  const clusters = rows[0]?.label ? rows : groups.length > 1 && groups.length < items.length && groups;
  if (!clusters) return h("div", { class: items.length > FEW ? "slots many" : "slots" }, items.map((item) => slot(zone, item)), more);
  const cluster = (row) => h("div", { class: "cluster" }, h("div", {}, row.items.map((item) => slot(zone, item))), row.label && h("span", { class: "caption" }, row.label));
  return h("div", { class: "slots clusters" }, clusters.map(cluster), more);
}

/** The zone as a titled panel with its own camera and gallery; with `onRemove`, one that can be closed. */
export function zonePanel(zone, extra, onRemove = null) {
  const add = (file) => zone.addPhoto(file);
  const title = h(
    "div",
    { class: "row" },
    h("h3", {}, zone.label),
    liveButton(() => ({ zone, modes: [zone.counted ? "pile" : "hand"] }), { bare: true }),
    photoButton(t("photo"), add, { bare: true }),
    photoButton(t("gallery"), add, { capture: false, bare: true }),
    onRemove && lastButton(icon("close"), onRemove, { class: "plain", "aria-label": t("remove") }),
  );
  return h("section", { class: "panel stack zone", "aria-label": zone.label }, title, zone.photosElement, zone.cardsElement, extra);
}

function shotFigure(zone, shot) {
  const rows = zone.laysMelds ? zone.rows : groupsOf(shot.marks ?? []).map((items) => ({ items }));
  const marks = (shot.marks ?? []).map((item) => {
    const state = stateOf(zone, item);
    // A table's names would hide it, and they are all in the lines below.
    const quiet = zone.laysMelds && state === "sure";
    return {
      outline: item.outline,
      shown: quiet ? null : item.shown,
      text: [item.card && cardTag(zone.family, item.card), state !== "sure" && "?"].filter(Boolean).join(" "),
      state,
      onTap: () => (quiet ? openMeld(zone, rows.find((row) => row.items.includes(item)).items) : zone.correct(item)),
    };
  });
  const groups = rows.flatMap((row, index) => {
    const here = row.items.filter((item) => shot.marks?.includes(item));
    if (!(zone.laysMelds ? here.length : here.length > 1 && rows.length > 1)) return [];
    const outline = hull(here.flatMap((item) => item.outline));
    return zone.laysMelds ? { outline, text: `${index + 1}`, state: isDoubted(zone, row) ? "unsure" : "sure", onTap: () => openMeld(zone, row.items) } : { outline };
  });
  const reading = zone.readings.get(shot);
  const remove = (label) => lastButton(label, () => zone.removeShot(shot));
  return h(
    "div",
    { class: zone.laysMelds ? "shot of-melds" : "shot" },
    shot.photo.width && photoFigure(shot.photo, marks, groups, shot.backs ?? []),
    reading && h("div", { class: "reading row" }, h("p", { role: "status" }, reading.slow ? t("reading_slow") : t("reading")), remove(t("cancel"))),
    !reading && zone.gathers && h("div", { class: "buttons small" }, photoButton(t("retake"), (file) => zone.addPhoto(file, shot)), remove(t("remove_photo"))),
  );
}

function failure(zone, { message, passing }, shot = null) {
  const retry = (passing || !shot) && lastButton(t("retry"), () => zone.retry());
  const discard = shot && lastButton(t("discard_photo"), () => zone.removeShot(shot));
  return h("div", { class: "problem stack" }, h("p", { role: "alert" }, message), h("div", { class: "buttons small" }, retry, discard));
}

export function slot(zone, item) {
  const state = stateOf(zone, item);
  const name = item.card && cardName(zone.family, item.card);
  const label = { sure: name, unsure: t("unsure_card", { card: name }), unread: t("unread_card") }[state];
  return h(
    "button",
    { class: `slot ${state}`, "aria-label": label, "data-card": item.card, onclick: () => zone.correct(item) },
    cardImage(zone.family, item.card ?? "back"),
    state !== "sure" && h("span", { class: "badge" }, "?"),
  );
}
