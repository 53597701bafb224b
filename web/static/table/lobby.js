// A table that is waiting for its players.

import { randomKey } from "../common/api.js";
import { fill, h, icon } from "../common/dom.js";
import { openShare } from "../common/frame.js";
import { t } from "../common/words.js";
import { openRules } from "./menu.js";
import { actionButton, comebacks, nameField, openRename, presence, standInButton } from "./parts.js";
import { goTo } from "./seat.js";

export function makeLobby(table) {
  const seats = h("ol", { class: "seats" });
  let ownName;
  const sitAt = (seat) => table.send("sit", { name: name.value(), seat });
  const sit = actionButton({ class: "primary" }, t("sit_down"), () => sitAt());
  const name = nameField(sit);
  const joining = h("div", { class: "stack" }, name.element, sit);
  const others = h("div", { class: "stack" });
  const seated = h(
    "div",
    { class: "stack" },
    table.shared && h("button", { class: "primary", onclick: () => openShare(`/table/${table.id}`) }, icon("share"), t("invite")),
    h(
      "div",
      { class: "buttons small" },
      h("button", { onclick: () => openRename(table, ownName) }, t("rename_me")),
      actionButton({}, t("leave_seat"), () => table.send("leave")),
      h("button", { onclick: () => goTo(table.id, randomKey()) }, t("another_player")),
    ),
  );
  const rules = h("button", { class: "plain", "aria-label": t("how_to_play"), onclick: () => openRules(table) }, "?");

  function seatRow(state, seat) {
    const { player, lent, kept_for } = state.seats[seat];
    const pair = state.sides < state.seats.length && h("span", { class: "hint" }, t("pair", { number: (seat % state.sides) + 1 }));
    const who = player
      ? h("span", {}, h("b", {}, h("bdi", {}, state.names[seat])), " ", seat === state.seat ? h("i", {}, t("you")) : presence(state.seats[seat]))
      : h("span", {}, kept_for ? t("kept_for", { name: kept_for }) : t("open_seat"));
    const choice = state.sides < state.seats.length || state.seats.filter((each) => !each.player).length > 1;
    const free = player !== "person" && !lent && choice && (state.seats.length > 2 || state.seat !== null);
    return h(
      "li",
      { class: "row" },
      h("div", { class: "who" }, who, pair),
      free && actionButton({}, t("sit_here"), () => sitAt(seat)),
      !player && state.seat !== null && actionButton({}, t("seat_computer"), () => table.send("computer", { seat })),
      standInButton(table, state, seat),
    );
  }

  const heading = h("div", { class: "row" }, h("h1", {}, table.title), rules);
  return {
    element: h("div", { class: "panel stack" }, heading, h("p", { class: "hint" }, t("waiting_for_players")), seats, others, joining, seated),
    update(state) {
      ownName = state.seats[state.seat]?.name ?? "";
      fill(others, comebacks(table)).hidden = !others.hasChildNodes();
      fill(seats, state.seats.map((_, seat) => seatRow(state, seat)));
      [joining.hidden, seated.hidden] = [state.seat !== null, state.seat === null];
    },
  };
}
