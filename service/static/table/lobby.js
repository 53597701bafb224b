// A table that is waiting for its players.

import { addressOf } from "../common/addresses.js";
import { fill, h, icon } from "../common/dom.js";
import { openShare } from "../common/frame.js";
import { t } from "../common/words.js";
import { actionButton, nameField } from "./parts.js";
import { seatPath } from "./seat.js";

/** A way back to each seat that this browser took here in another tab. */
export function comebacks(table) {
  return table.known.map(({ secret, shownAs }) =>
    h("a", { class: "button", href: addressOf(seatPath(table.id, secret)) }, t("continue_as", { name: shownAs })),
  );
}

export function makeLobby(table) {
  const seats = h("ol", { class: "seats" });
  const sit = actionButton({ class: "primary" }, t("sit_down"), () => table.send("sit", { name: name.value() }));
  const name = nameField(sit);
  const joining = h("div", { class: "stack" }, name.element, sit, comebacks(table));
  const invite = h("button", { class: "primary", onclick: () => openShare(`/table/${table.id}`) }, icon("share"), t("invite"));
  const waiting = h("p", { class: "hint" }, t("waiting_for_players"));

  function seatRow(state, { player }, seat) {
    if (player) {
      return h("li", { class: "row" }, h("b", {}, h("bdi", {}, state.names[seat])), seat === state.seat && h("i", {}, t("you")));
    }
    const computer = actionButton({}, t("seat_computer"), () => table.send("computer", { seat }));
    return h("li", { class: "row" }, h("span", { class: "hint" }, t("open_seat")), state.seat !== null && computer);
  }

  return {
    element: h("div", { class: "panel stack" }, h("h1", {}, table.title), waiting, seats, joining, invite),
    update(state) {
      fill(seats, state.seats.map((each, seat) => seatRow(state, each, seat)));
      [joining.hidden, invite.hidden] = [state.seat !== null, state.seat === null];
    },
  };
}
