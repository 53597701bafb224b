// Keeps in touch with a table: by its live connection, by each reply, and by asking when those fail.

import { follow } from "../common/api.js";
import { ask } from "./seat.js";

const COMPUTER_MS = 350;
const POLL_MS = 2000;
const LAG_MS = 3000;

/** `pace` hears every state, and `onStatus` whether news arrives by itself. */
export function openLine(id, secret, pace, onStatus) {
  let timer;
  let [alive, pushed] = [true, Infinity];

  async function send(action, body, options) {
    const reply = await ask(action, { ...body, id, secret, after: pace.latest()?.seq }, options);
    reply.states.forEach(pace.hear);
    const { seq } = pace.latest();
    setTimeout(() => pushed < seq && setAlive(false), LAG_MS);
    plan();
    return reply;
  }

  async function look() {
    try {
      await send("look", {}, { attempts: 1 });
    } catch (error) {
      if (!error.code) throw error;
      plan(POLL_MS);
    }
  }

  function plan(wait) {
    const { view, seats } = pace.latest();
    wait ??= seats[view?.turn]?.player === "computer" ? COMPUTER_MS : alive ? null : POLL_MS;
    clearTimeout(timer);
    if (wait) timer = setTimeout(look, wait);
  }

  function setAlive(now) {
    const changed = now !== alive;
    onStatus((alive = now));
    if (changed) plan();
  }

  function onMessage(state) {
    pushed = state.seq;
    if (state.seq > pace.latest().seq + 1) return look(); // for the moves in between
    pace.hear(state);
    plan();
  }

  return {
    send,
    listen() {
      pushed = pace.latest().seq;
      follow(`/page/tables/${id}/live?secret=${secret}`, { onStatus: setAlive, onMessage });
    },
  };
}
