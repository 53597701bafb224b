// How a zone looks: its photos with their marks, its cards, and what went wrong.

import { cardImage, cardName, cardTag } from "./cards.js";
import { fill, h, icon } from "./dom.js";
import { guardFinger } from "./finger.js";
import { liveButton } from "./live.js";
import { photoButton, photoFigure } from "./photo.js";
import { t } from "./words.js";

const stateOf = (item) => (item.card === null ? "unread" : item.doubt ? "unsure" : "sure");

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

  const more = h("button", { class: "slot add", "aria-label": t("add_cards"), onclick: () => zone.pick() }, icon("plus"));
  const slots = [...zone.items.map((item) => slot(zone, item)), !(zone.single && zone.items.length) && more];
  const unsure = shots.filter((shot) => shot.doubted || shot.marks?.some((mark) => mark.doubt));
  const advice = [...new Set(unsure.flatMap((shot) => shot.advice))];
  fill(
    zone.cardsElement,
    zone.joinProblem && failure(zone, zone.joinProblem),
    !replacing && [
      h("div", { class: zone.items.length > 4 ? "slots many" : "slots" }, slots),
      zone.mayLackCard && lastButton(t("all_there"), () => zone.vouch()),
      advice.length > 0 && h("p", { class: "hint advice" }, advice.map((code) => t(`advice_${code}`)).join(" ")),
    ],
  );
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
  const marks = (shot.marks ?? []).map((item) => ({
    outline: item.outline,
    shown: item.shown,
    text: [item.card && cardTag(zone.family, item.card), item.doubt && "?"].filter(Boolean).join(" "),
    state: stateOf(item),
    onTap: () => zone.correct(item),
  }));
  const reading = zone.readings.get(shot);
  const remove = (label) => lastButton(label, () => zone.removeShot(shot));
  return h(
    "div",
    { class: "shot" },
    shot.photo.width && photoFigure(shot.photo, marks),
    reading && h("div", { class: "reading row" }, h("p", { role: "status" }, reading.slow ? t("reading_slow") : t("reading")), remove(t("cancel"))),
    !reading && zone.gathers && h("div", { class: "buttons small" }, photoButton(t("retake"), (file) => zone.addPhoto(file, shot)), remove(t("remove_photo"))),
  );
}

function failure(zone, { message, passing }, shot = null) {
  const retry = (passing || !shot) && lastButton(t("retry"), () => zone.retry());
  const discard = shot && lastButton(t("discard_photo"), () => zone.removeShot(shot));
  return h("div", { class: "problem stack" }, h("p", { role: "alert" }, message), h("div", { class: "buttons small" }, retry, discard));
}

function slot(zone, item) {
  const state = stateOf(item);
  const name = item.card && cardName(zone.family, item.card);
  const label = { sure: name, unsure: t("unsure_card", { card: name }), unread: t("unread_card") }[state];
  return h(
    "button",
    { class: `slot ${state}`, "aria-label": label, "data-card": item.card, onclick: () => zone.correct(item) },
    cardImage(zone.family, item.card ?? "back"),
    item.doubt && h("span", { class: "badge" }, "?"),
  );
}
