// "Follow the play": the running points and the last trick, in type that can be read across a table.

import { inWords } from "../common/api.js";
import { keepAwake } from "../common/camera.js";
import { suitsOf } from "../common/cards.js";
import { row } from "../common/controls.js";
import { fill, h, icon } from "../common/dom.js";
import { guardFinger } from "../common/finger.js";
import { confirm, openSheet } from "../common/frame.js";
import { memory } from "../common/memory.js";
import { t } from "../common/words.js";
import { cantesMenu } from "../tally/cantes.js";
import { lastKnown } from "../tally/known.js";
import { writeEntry } from "../tally/writes.js";
import { keptDeal, workOut } from "./deal.js";
import { makeEye } from "./eye.js";
import { openSetup } from "./setup.js";
import { faces, openTrick, trickButton } from "./tricks.js";

/** @import { Rules } from "../common/types.js" */
/** @import { Deal, Kept, Trick } from "./deal.js" */

// A finished deal is saved after this long: time to see it, and to add a cante that was forgotten.
const SAVE_MS = 8000;

/**
 * Go on with the match's deal, or else begin one.
 * @param {string} id
 * @param {Rules} rules
 * @param {() => void} onClose
 */
export function followPlay(id, rules, onClose) {
  const [tally, kept] = [lastKnown(id), keptDeal(id).get()];
  if (!kept) return begin(id, rules, onClose);
  if (kept.open || kept.seen === tally.seq) return openScreen(id, rules, kept, onClose);
  // The deal that was left may have been entered by hand since.
  const way = (/** @type {string} */ label, /** @type {() => void} */ action) => h("button", { onclick: () => sheet.open && (sheet.close(), action()) }, label);
  const sheet = openSheet(
    t("follow"),
    h("p", {}, t("deal_left")),
    way(t("new_deal"), () => begin(id, rules, onClose)),
    way(t("follow_on"), () => openScreen(id, rules, { ...kept, seen: tally.seq }, onClose)),
  );
}

/**
 * @param {string} id
 * @param {Rules} rules
 * @param {() => void} onClose
 */
function begin(id, rules, onClose) {
  const tally = lastKnown(id);
  const usual = { players: memory.get("follow-players") ?? 2, leader: tally.log.length % tally.names.length, trump: null };
  openSetup(tally, usual, t("start"), (chosen) => {
    memory.set("follow-players", chosen.players);
    const cantes = tally.names.map(() => []);
    openScreen(id, rules, { ...chosen, events: [], corrections: {}, earlier: [], cantes, ended: false, open: true, seen: lastKnown(id).seq }, onClose);
  });
}

/**
 * @param {string} id
 * @param {Rules} rules
 * @param {Kept} kept
 * @param {() => void} onClose
 */
function openScreen(id, rules, kept, onClose) {
  const [tally, store, letSleep] = [lastKnown(id), keptDeal(id), keepAwake()];
  const [points, last, now, notes] = ["points-so-far", "last-trick", "in-play", "stack notes"].map((name) => h("div", { class: name }));
  const list = h("div", { class: "tricks" });
  /** @type {Deal | null} */
  let deal = null;
  /** @type {AbortController | null} */
  let asking = null;
  let [finished, saving] = [false, 0];

  const eye = makeEye({ game: tally.game, rules: rules.name }, (events) => {
    // A deal's first run is no restart.
    const news = kept.events.length ? events : events.filter(({ event }) => event !== "restart");
    change({ events: [...kept.events, ...news] });
  });

  /** @param {Partial<Kept>} news */
  async function change(news) {
    if (finished) return;
    store.keep(Object.assign(kept, news));
    asking?.abort();
    clearTimeout(saving);
    const { signal } = (asking = new AbortController());
    try {
      deal = await workOut(tally, rules, kept, signal);
    } catch (error) {
      if (!signal.aborted) fill(notes, h("p", { class: "problem", role: "alert" }, inWords(error)), h("button", { onclick: () => change({}) }, t("retry")));
      return;
    }
    if (signal.aborted) return;
    // The cards that are gathered and shuffled next are no play.
    eye.turn(!kept.ended && !(deal.over && deal.sure));
    draw(deal);
  }

  /** @param {Trick} trick */
  function shown(trick) {
    const number = (deal?.tricks.indexOf(trick) ?? 0) + 1;
    // A correction that put in a missed trick holds the cards of both.
    const cards = deal?.tricks.filter(({ index }) => index === trick.index).flatMap((each) => each.cards) ?? [];
    const correct = (/** @type {(string | null)[]} */ wanted) => change({ corrections: { ...kept.corrections, [trick.index]: wanted }, earlier: [...kept.earlier, kept.corrections] });
    return trickButton(tally, trick, number, () => openTrick(tally, rules, { trick: { ...trick, cards }, number, players: kept.players }, correct));
  }

  /** @param {Deal} deal */
  function draw({ tricks, current, sure, over, trump, ...deal }) {
    const [latest, unsure] = [tricks.at(-1), tricks.filter((trick) => !trick.sure)];
    const doubted = tricks.length > 0 && !sure;
    const side = (/** @type {string} */ name, /** @type {number} */ number) => h("p", {}, h("bdi", {}, name), h("b", {}, deal.points[number], doubted && "?"));
    fill(points, tally.names.map(side)).classList.toggle("unsure", doubted);
    fill(last, latest ? shown(latest) : h("p", { class: "hint" }, t("follow_begin")));
    const suit = suitsOf(tally.family).find(([letter]) => letter === trump)?.[1];
    fill(now, h("button", { onclick: openSettings }, `${t("trump")}: ${suit ?? "?"}`), faces(tally.family, current));
    const undo = () => change({ corrections: kept.earlier.at(-1), earlier: kept.earlier.slice(0, -1) });
    fill(list, kept.earlier.length > 0 && h("button", { onclick: undo }, icon("undo"), t("undo_correction")), latest ? tricks.map(shown).reverse() : h("p", {}, t("follow_begin")));
    fill(
      notes,
      unsure.filter((trick) => trick !== latest).slice(0, 1).map(shown),
      over && sure && h("button", { class: "primary saving", onclick: save }, t("deal_saving")),
      kept.ended && !over && [h("p", { class: "doubted" }, t("deal_short")), h("div", { class: "buttons small" }, h("button", { onclick: () => change({ ended: false }) }, t("go_on")), h("button", { onclick: discard }, t("discard")))],
    );
    endButton.hidden = kept.ended || (over && sure);
    if (over && sure) saving = setTimeout(saveUnlessBusy, SAVE_MS);
  }

  function saveUnlessBusy() {
    if (document.querySelector("dialog.sheet[open]")) saving = setTimeout(saveUnlessBusy, SAVE_MS);
    else save();
  }

  function save() {
    if (finished || !deal?.entry) return;
    writeEntry(lastKnown(id), deal.entry, /** @type {any} */ ({ seen: kept.seen }));
    forget();
  }

  function forget() {
    finished = true;
    store.drop();
    dialog.close();
    guardFinger();
  }

  function discard() {
    confirm(t("discard_deal"), [t("discard_deal_how")], t("discard"), () => (document.querySelector("dialog.sheet")?.remove(), forget()));
  }

  async function end() {
    endButton.disabled = true;
    await eye.finish();
    endButton.disabled = false;
    change({ ended: true });
  }

  function openSettings() {
    openSetup(tally, kept, t("save"), change, h("button", { class: "danger", onclick: discard }, t("discard_deal")));
  }

  function openCantes() {
    const sing = (/** @type {number} */ side) => (/** @type {number[]} */ sung) => change({ cantes: kept.cantes.with(side, sung) });
    const rows = tally.names.map((/** @type {string} */ name, /** @type {number} */ side) => row(name, cantesMenu(rules, `${t("cantes")}: ${name}`, kept.cantes[side], sing(side))));
    const sheet = openSheet(t("cantes"), rows, h("button", { class: "primary", onclick: () => sheet.close() }, t("done")));
  }

  const endButton = h("button", { onclick: end }, t("end_deal"));
  const buttons = h(
    "div",
    { class: "buttons small" },
    rules.tally.extras.includes("cantes") && h("button", { onclick: openCantes }, icon("plus"), t("cante")),
    h("button", { onclick: () => openSheet(t("tricks"), list) }, t("tricks")),
    endButton,
  );
  const close = h("button", { class: "close", "aria-label": t("close"), onclick: () => (dialog.close(), guardFinger()) }, icon("close"));
  const dialog = h("dialog", { class: "camera following", "aria-label": t("follow") }, eye.element, close, h("div", { class: "stack" }, points, last, now, notes, buttons));
  dialog.addEventListener("close", () => {
    if (deal?.over && deal.sure) save();
    if (!finished) store.keep({ ...kept, open: false });
    finished = true;
    asking?.abort();
    clearTimeout(saving);
    eye.turn(false);
    letSleep();
    dialog.remove();
    onClose();
  });
  document.body.append(dialog);
  dialog.showModal();
  guardFinger();
  change({ open: true });
  eye.turn(!kept.ended);
}
