// The page that scores a hand: photo, cards, corrections, and the sum spelled out.

import { backEnd } from "../common/api.js";
import { HAS_CAMERA } from "../common/camera.js";
import { cardImage, familyTitle, loadGames } from "../common/cards.js";
import { chips, menu } from "../common/controls.js";
import { fill, h, icon } from "../common/dom.js";
import { guardFinger } from "../common/finger.js";
import { startPage } from "../common/frame.js";
import { seenIn } from "../common/groups.js";
import { liveButton } from "../common/live.js";
import { photoButton } from "../common/photo.js";
import { isBlank } from "../common/shots.js";
import { t } from "../common/words.js";
import { flush } from "../tally/outbox.js";
import { Advice } from "./advice.js";
import { GameInputs } from "./inputs.js";
import { Result } from "./result.js";
import { HandState } from "./state.js";
import { Zones } from "./zones.js";

const SAMPLE_HANDS = { spanish: ["1e", "7o", "11c"], french: ["Ah", "Ks", "Qd"], red7: ["7r", "4g", "2b"] };

startPage("/", async (main) => {
  const games = await loadGames();
  const state = new HandState(games);
  const zones = new Zones(state, { onChange: update, onTurn: draw });
  const inputs = new GameInputs(state, zones, update);
  const result = new Result((name) => inputs.opener(name));
  const advice = new Advice(inputs, () => zones.dropQuestion());

  const invitation = h("div", { class: "stack invitation" });
  const caption = h("p", { class: "caption whose" });
  const redrawing = (change) => () => (change(), draw(), guardFinger());
  const pickButton = h("button", { onclick: () => zones.hand.pick() }, icon("cards"), t("pick_cards"));
  const clearButton = h("button", { onclick: redrawing(() => zones.clear()) }, icon("close"), t("clear"));
  const restoreButton = h("button", { onclick: redrawing(() => state.restore()) }, icon("undo"), t("restore"));

  function choose(...names) {
    state.choose(...names);
    zones.hand.resume();
    draw();
  }

  function addPhoto(file) {
    zones.hand.addPhoto(file);
    scrollTo(0, 0);
  }

  // These two stay the same elements, since a phone's camera may be open while the page changes.
  const camera = photoButton(t("take_photo"), addPhoto, { primary: !HAS_CAMERA });
  const gallery = photoButton(t("gallery"), addPhoto, { capture: false });

  const live = liveButton(() => {
    const piles = state.rules.inputs.some((input) => input.after_hand);
    scrollTo(0, 0);
    return { zone: zones.hand, modes: zones.hand.gathers && piles ? ["pile", "hand"] : piles ? ["hand", "pile"] : ["hand"], result: result.element };
  });

  function gameChips() {
    const { name: chosen } = state.game;
    const element = chips(t("game"), games.map((each) => [each.name, each.title]), chosen, (name) => name === chosen || choose(name));
    element.classList.add("games");
    return element;
  }

  function draw() {
    const { game, rules, family } = state;
    const ruleSets = game.rule_sets.map((set) => [set.name, set.title]);
    const families = Object.keys(rules.decks).map((name) => [name, familyTitle(name)]);
    const menus = [
      ruleSets.length > 1 && menu(t("rules"), ruleSets, rules.name, (name) => choose(game.name, name)),
      families.length > 1 && menu(t("deck"), families, family, (name) => choose(game.name, rules.name, name)),
    ].filter(Boolean);
    const fan = h("div", { class: "fan", "aria-hidden": true }, SAMPLE_HANDS[family].map((code) => cardImage(family, code)));
    fill(invitation, fan, h("h1", {}, t("invitation")), h("p", { class: "hint" }, rules.lays_melds ? t("melds_tip") : t("photo_tip")));
    inputs.draw();
    fill(
      main,
      gameChips(),
      menus.length > 0 && h("div", { class: "buttons options" }, menus),
      // The live camera may have borrowed the result.
      result.element.closest("dialog") ? main.querySelector(".result-place") : result.element,
      result.pinned,
      advice.element,
      restoreButton,
      invitation,
      zones.hand.photosElement,
      caption,
      zones.hand.cardsElement,
      h("div", { class: "buttons cameras" }, live, camera),
      h("div", { class: "buttons sources" }, gallery, pickButton, clearButton),
      inputs.needed,
      inputs.optional,
    );
    update();
  }

  function update() {
    const { hand, handAmong, all } = zones;
    state.save();
    invitation.hidden = pickButton.hidden = !state.blank;
    hand.cardsElement.hidden = clearButton.hidden = state.blank;
    main.classList.toggle("held", !state.blank);
    // Over cards the games are one line, which slides.
    const game = main.querySelector(".games [aria-pressed=true]");
    if (game) game.parentElement.scrollLeft = game.offsetLeft - (game.parentElement.clientWidth - game.offsetWidth) / 2;
    camera.childNodes[1].textContent = hand.gathers && !isBlank(hand.group) ? t("add_photo") : t("take_photo");
    restoreButton.hidden = !state.restorable;
    caption.hidden = state.blank || !(handAmong || isBlank(hand.group));
    caption.textContent = handAmong ? `${handAmong.label} 1: ${hand.label}` : hand.label;
    ask(hand, handAmong, all);
  }

  function ask(hand, handAmong, all) {
    const compared = zones.inputs.filter((input) => input.repeated || hand.laysMelds).flatMap((input) => zones.of(input));
    if (!hand.items.length || hand.busy) advice.hide();
    if (![hand, ...compared].some((zone) => zone.items.length)) return result.hide();
    if (all.some((zone) => zone.busy)) return result.wait(t("reading"));
    // An empty pile would be scored as one that took nothing.
    const unfilled = handAmong && [hand, ...zones.of(handAmong)].find((zone) => isBlank(zone.group));
    if (unfilled) return result.wait(t("no_cards_in", { zone: unfilled.label }));
    const { game, rules, family } = state;
    const values = inputs.values({ advice: false });
    const aside = inputs.setAside();
    const cards = hand.items.length ? hand.cards : null;
    const question = { game: game.name, rules: rules.name, family, cards, inputs: values, seen: seenIn(hand), photographed: all.some((zone) => zone.photographed) };
    const doubt = all.map((zone) => zone.doubt).find(Boolean);
    const toCome = !doubt && cards && rules.most_cards === rules.hand_size && rules.hand_size - cards.length;
    result.show(question, {
      doubt,
      lacking: rules.inputs.find(({ name, required }) => required && !values[name])?.name,
      note: aside.length > 0 && t("set_aside", { inputs: aside.join(", ") }),
      toCome,
      onScored(scored) {
        hand.judged(scored);
        // Past the first trick, a hand is the cards that are still held.
        if (scored || toCome > 0) advice.show(rules, { ...question, inputs: inputs.values() }, doubt);
        else advice.hide();
      },
    });
  }

  // Or else the next tap here would store these cards over those entered in another tab since.
  function catchUp() {
    if (document.hidden || !state.overtaken) return;
    for (const sheet of document.querySelectorAll("dialog[open]")) sheet.close();
    zones.restart();
    draw();
  }

  for (const event of ["focus", "pageshow"]) window.addEventListener(event, catchUp);
  document.addEventListener("visibilitychange", catchUp);
  draw();
  backEnd.prepareReader();
  flush(); // entries of a tally may still wait
});
