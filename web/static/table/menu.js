// The rules, and what else a player can do at a table.

import { addressOf } from "../common/addresses.js";
import { menu, row, toggle } from "../common/controls.js";
import { h } from "../common/dom.js";
import { openShare, openSheet } from "../common/frame.js";
import { LANGUAGES, changeLanguage, language, t } from "../common/words.js";
import { actionButton, comebacks, openRename } from "./parts.js";
import { seatPath } from "./seat.js";
import { withCards } from "./zones.js";

export function openRules({ title, guide }) {
  openSheet(title, h("ul", { class: "guide" }, guide.lines.map((line) => h("li", {}, withCards(guide.family, line)))));
}

/** `hand` is {byRank, redraw}. */
export function openMenu(table, state, hand, news) {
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
  const { view, seats } = table.pace.latest();
  const playing = seated && view.turn !== null && seats[state.seat].player === "person";
  const handOver = () => table.send("computer", { seat: state.seat }).then(table.pace.skipToLatest);
  const awaited = playing && seats.some(({ player }, seat) => player === "person" && seat !== state.seat);
  const sheet = openSheet(
    table.title,
    row(t("language"), menu(t("language"), Object.entries(LANGUAGES), language, changeLanguage)),
    seated && toggle(t("by_rank"), hand.byRank, sort),
    comebacks(table),
    item(t("news"), news.openAll),
    seated && view.turn !== null && item(t("rename_me"), () => openRename(table, seats[state.seat].name ?? "")),
    table.shared && item(t("share"), () => openShare(`/table/${table.id}`)),
    table.shared && seated && item(t("other_device"), () => openShare(seatPath(table.id, table.secret), t("own_link"))),
    playing && item(t("hand_over"), handOver),
    awaited
      ? item(t("leave_table"), () => handOver().then(() => location.assign(addressOf("/table"))))
      : h("a", { class: "button", href: addressOf("/table") }, t("new_table")),
  );
}
