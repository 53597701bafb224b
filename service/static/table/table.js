// One table: follows it, and shows the lobby or the board at a pace that people can follow.

import { follow, randomKey } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { makeBoard } from "./board.js";
import { makeLobby } from "./lobby.js";
import { titleOf } from "./parts.js";
import { ask, keepSecret, rememberSeat, rememberedSeats, tabSecret } from "./seat.js";

// How long a move stays in sight before the next replaces it, and how long when many are waiting.
const PAUSE_MS = 800;
const HURRIED_MS = 120;
const BACKLOG = 8;

export async function showTable(main, games, id) {
  const { shared, states: [first] } = await ask("look", { id, secret: randomKey() });
  const known = rememberedSeats().filter((seat) => seat.id === id);
  const obvious = first.view && known.length === 1 ? known[0].secret : null;
  const secret = keepSecret(tabSecret() ?? obvious ?? randomKey());
  const title = titleOf(games, first.setup);
  const table = { id, secret, title, known, send };
  const [lobby, board] = [makeLobby(table), makeBoard(table)];
  const offline = h("p", { class: "offline", role: "status", hidden: true }, t("reconnecting"));
  const waiting = [];
  let shown, timer;
  let shownAt = 0;

  function show(state) {
    const screen = state.view ? board : lobby;
    if (!screen.element.isConnected) fill(main, screen.element, offline);
    document.body.classList.toggle("playing", screen === board);
    document.title = `${state.view?.moves.length ? "● " : ""}${title}`;
    screen.update(state);
    if (state.seat !== null) {
      const names = state.names.filter((_, seat) => state.seats[seat].player);
      rememberSeat({ id, secret, title, names, name: state.seats[state.seat].name, shownAs: state.names[state.seat] });
    }
    [shown, shownAt] = [state, Date.now()];
  }

  function showNext() {
    clearTimeout(timer);
    if (!waiting.length) return;
    const othersMoved = shown?.view && shown.view.turn !== shown.seat && shown.view.step < waiting[0].view.step;
    const pause = !othersMoved ? 0 : waiting.length > BACKLOG ? HURRIED_MS : PAUSE_MS;
    const left = shownAt + pause - Date.now();
    if (left <= 0) show(waiting.shift());
    timer = setTimeout(showNext, left);
  }

  const latest = () => waiting.at(-1) ?? shown;

  function hear(state) {
    if (state.seq <= (latest()?.seq ?? -1)) return;
    waiting.push(state);
    showNext();
  }

  async function send(action, body) {
    (await ask(action, { ...body, id, secret, after: latest()?.seq })).states.forEach(hear);
    if (latest().seats[latest().view?.turn]?.player === "computer") setTimeout(() => send("look").catch(() => {}), PAUSE_MS / 2);
  }

  await send("look");
  if (shared) follow(`/page/tables/${id}/live?secret=${secret}`, { onStatus: (connected) => (offline.hidden = connected), onMessage: hear });
}
