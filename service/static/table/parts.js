// Small pieces that the form, the lobby and the board share.

import { h, memory } from "../common/dom.js";
import { toast } from "../common/frame.js";
import { t } from "../common/words.js";

/** A button that waits for `action`, and tells the player if the server refuses it. */
export function actionButton(attributes, label, action) {
  const onclick = async () => {
    button.disabled = true;
    try {
      await action();
    } catch (error) {
      if (!error.code) throw error;
      toast(error.message);
    } finally {
      button.disabled = false;
    }
  };
  const button = h("button", { ...attributes, onclick }, label);
  return button;
}

/** The player's name, as last typed in this browser. Enter presses `button`. */
export function nameField(button) {
  const input = h("input", {
    value: memory.get("name", ""),
    maxlength: 30,
    autocomplete: "off",
    oninput: () => memory.set("name", input.value),
    onkeydown: (event) => event.key === "Enter" && button.click(),
  });
  const element = h("label", { class: "field" }, h("span", { class: "caption" }, t("your_name")), input);
  return { element, value: () => input.value.trim() || null };
}

/** "Red7 (Duel)" */
export function titleOf(games, setup) {
  const game = games.find(({ name }) => name === setup.game);
  const rules = game.rule_sets.find(({ name }) => name === setup.rules);
  return rules.heading;
}
