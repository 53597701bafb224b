// One table: finds this tab's seat, and shows the lobby or the board.

import { randomKey } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { guardFinger } from "../common/finger.js";
import { t } from "../common/words.js";
import { makeBoard } from "./board.js";
import { openLine } from "./line.js";
import { makeLobby } from "./lobby.js";
import { makePace } from "./pace.js";
import { ask, forgetSeat, keepSecret, otherSeats, rememberSeat, rememberedSeats, tabSecret } from "./seat.js";

export async function showTable(main, id) {
  const known = rememberedSeats().filter((seat) => seat.id === id);
  const secret = keepSecret(tabSecret() ?? (known.length === 1 ? known[0].secret : randomKey()));
  const { shared, title, guide } = await ask("about", { id, secret });
  const offline = h("p", { class: "offline", role: "status", hidden: true }, t("reconnecting"));
  const pace = makePace(show);
  const { send, listen } = openLine(id, secret, pace, (alive) => (offline.hidden = alive));
  const table = { id, secret, shared, title, guide, send, pace, otherSeats: () => (shared ? otherSeats(id, secret) : []) };
  const [lobby, board] = [makeLobby(table), makeBoard(table)];

  function show(state) {
    const screen = state.view ? board : lobby;
    if (!screen.element.isConnected) fill(main, screen.element, offline);
    document.body.classList.toggle("playing", screen === board);
    document.title = `${state.view?.moves.length ? "● " : ""}${title}`;
    screen.update(state);
    guardFinger();
    if (state.seat === null) return forgetSeat({ id, secret });
    rememberSeat({ id, secret, seat: state.seat, shownAs: state.names[state.seat] });
  }

  await send("look");
  if (shared) listen();
}
