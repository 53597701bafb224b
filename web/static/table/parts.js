// Small pieces that the form, the lobby and the board share.

import { addressOf } from "../common/addresses.js";
import { h, memory } from "../common/dom.js";
import { openSheet, toast } from "../common/frame.js";
import { language, t } from "../common/words.js";
import { seatPath } from "./seat.js";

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
export function nameField(button, value = memory.get("name", "")) {
  const input = h("input", {
    value,
    maxlength: 30,
    autocomplete: "off",
    oninput: () => memory.set("name", input.value),
    onkeydown: (event) => event.key === "Enter" && button.click(),
  });
  const element = h("label", { class: "field" }, h("span", { class: "caption" }, t("your_name")), input);
  return { element, value: () => input.value.trim() || null };
}

/** A way to each other seat that this browser took here, or to the one that is `wanted`. */
export function comebacks(table, wanted = null) {
  return table
    .otherSeats()
    .filter(({ seat }) => wanted === null || seat === wanted)
    .map(({ secret, shownAs }) => h("a", { class: "button", href: addressOf(seatPath(table.id, secret), { lang: language }) }, t("continue_as", { name: shownAs })));
}

export function openRename(table, current) {
  const save = actionButton({ class: "primary" }, t("save"), async () => {
    await table.send("rename", { name: name.value() });
    sheet.close();
  });
  const name = nameField(save, current);
  const sheet = openSheet(t("rename_me"), name.element, save);
}

/** Whether a seat's person is away, and whether the computer plays for them. */
export function presence({ away, lent }) {
  return (away || lent) && h("i", { class: "presence" }, [away && t("away"), lent && t("computer_plays")].filter(Boolean).join(", "));
}

/** Seats the computer for another person. It appears once the table allows that. */
export function standInButton(table, state, seat, onAppear) {
  const seconds = state.seats[seat].replaceable_in;
  if (seconds === null || state.seat === null || seat === state.seat) return null;
  const left = state.heardAt + seconds * 1000 - Date.now();
  const button = actionButton({ hidden: left > 0 }, t("stand_in", { name: state.names[seat] }), () => table.send("computer", { seat }));
  const appear = () => {
    button.hidden = false;
    if (button.isConnected) onAppear?.();
  };
  if (left > 0) setTimeout(appear, left);
  return button;
}
