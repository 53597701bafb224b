// What else a player can do at a table.

import { addressOf } from "../common/addresses.js";
import { toggle } from "../common/controls.js";
import { h } from "../common/dom.js";
import { openShare, openSheet } from "../common/frame.js";
import { t } from "../common/words.js";
import { actionButton } from "./parts.js";
import { seatPath } from "./seat.js";

/** `hand` is {byRank, redraw}. */
export function openMenu(table, state, hand) {
  const item = (label, action) =>
    actionButton({}, label, async () => {
      await action();
      sheet.close();
    });
  const sort = (byRank) => {
    hand.byRank = byRank;
    hand.redraw();
  };
  const seated = state.seat !== null;
  const playing = seated && state.view.turn !== null && state.seats[state.seat].player === "person";
  const sheet = openSheet(
    table.title,
    seated && toggle(t("by_rank"), hand.byRank, sort),
    item(t("share"), () => openShare(`/table/${table.id}`)),
    seated && item(t("other_device"), () => openShare(seatPath(table.id, table.secret), t("own_link"))),
    playing && item(t("hand_over"), () => table.send("computer", { seat: state.seat })),
    h("a", { class: "button", href: addressOf("/table") }, t("new_table")),
  );
}
