// The page that scores a hand: photo, cards, corrections, and the sum spelled out.

import { cardImage, familyTitle, loadGames } from "../common/cards.js";
import { chips, menu } from "../common/controls.js";
import { fill, h, icon, memory } from "../common/dom.js";
import { startPage } from "../common/frame.js";
import { photoButton } from "../common/photo.js";
import { t } from "../common/words.js";
import { Zone } from "../common/zone.js";
import { GameInputs } from "./inputs.js";
import { Result } from "./result.js";

const SAMPLE_HANDS = { spanish: ["1e", "7o", "11c"], french: ["Ah", "Ks", "Qd"], red7: ["7r", "4g", "2b"] };

startPage("/", async (main) => {
  const games = await loadGames();
  const kept = memory.get("hand", {});
  let game, rules, family, inputs;

  const pack = () => ({ family, deck: rules.decks[family], copies: rules.copies });
  const query = () => ({ game: game.name, rules: rules.name });
  const hand = new Zone(t("your_cards"), {
    pack,
    query,
    onChange: update,
    onRead(found) {
      const called = games.find(({ name }) => name === found.game);
      choose(called, called.rule_sets.find(({ name }) => name === found.rules), found.family);
    },
  });
  const result = new Result((name) => inputs.opener(name));
  let choices = h("div");
  const [options, invitation, extras] = ["stack options", "stack invitation", "stack"].map((name) => h("div", { class: name }));
  const pickButton = h("button", { onclick: () => hand.pick() }, icon("cards"), t("pick_cards"));
  const clearButton = h("button", { onclick: clear }, icon("close"), t("clear"));

  /** A game's first rule set for the cards that are on the page. */
  const usualRules = (of) => (hand.items.length && of.rule_sets.find(({ decks }) => family in decks)) || of.rule_sets[0];

  function choose(newGame, newRules = usualRules(newGame), newFamily = null) {
    const families = Object.keys(newRules.decks);
    newFamily ??= hand.items.length && families.includes(family) ? family : families[0];
    const sameDeck = newFamily === family;
    const sameRules = newRules === rules && sameDeck;
    [game, rules, family] = [newGame, newRules, newFamily];
    if (!sameDeck && !hand.busy) hand.setCards([]);
    if (!sameRules) inputs = new GameInputs(rules, family, { pack, query, onChange: update });
    memory.set("hand", { game: game.name, rules: rules.name, family });
    drawChoices();
    update();
  }

  function drawChoices() {
    const ruleSets = game.rule_sets.map((set) => [set.name, set.title]);
    const families = Object.keys(rules.decks).map((name) => [name, familyTitle(name)]);
    const shown = choices;
    choices = chips(t("game"), games.map((each) => [each, each.title]), game, choose);
    shown.replaceWith(choices);
    fill(
      options,
      h(
        "div",
        { class: "buttons" },
        ruleSets.length > 1 && menu(t("rules"), ruleSets, rules.name, (name) => choose(game, game.rule_sets.find((set) => set.name === name))),
        families.length > 1 && menu(t("deck"), families, family, (name) => choose(game, rules, name)),
      ),
    );
    const fan = h("div", { class: "fan", "aria-hidden": true }, SAMPLE_HANDS[family].map((code) => cardImage(family, code)));
    fill(invitation, fan, h("h1", {}, t("invitation")), h("p", { class: "hint" }, t("photo_tip")));
    fill(extras, inputs.element);
  }

  function clear() {
    hand.setCards([]);
    update();
  }

  function update() {
    const empty = !hand.items.length && !hand.photos.length && !hand.busy && !hand.notice;
    invitation.hidden = pickButton.hidden = !empty;
    hand.cardsElement.hidden = clearButton.hidden = empty;
    const zones = [hand, ...inputs.zones];
    if (zones.some((zone) => zone.busy) || !hand.items.length) return result.hide();
    const question = { ...query(), family, cards: hand.cards, inputs: inputs.values() };
    result.show(question, zones);
  }

  const addPhoto = (file) => {
    hand.addPhoto(file);
    scrollTo(0, 0);
  };
  fill(
    main,
    choices,
    options,
    invitation,
    hand.photosElement,
    hand.cardsElement,
    result.element,
    photoButton(t("take_photo"), addPhoto, { primary: true }),
    h("div", { class: "buttons" }, photoButton(t("gallery"), addPhoto, { capture: false }), pickButton, clearButton),
    extras,
  );
  const first = games.find(({ name }) => name === kept.game) ?? games[0];
  const firstRules = first.rule_sets.find(({ name }) => name === kept.rules) ?? first.rule_sets[0];
  choose(first, firstRules, kept.family in firstRules.decks ? kept.family : null);
});
