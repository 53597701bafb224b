// The one queue of all that this phone writes to its tallies.
//
// A write is stored before it is sent, and leaves only when a state of its match names it. It keeps
// its key through retries and reloads, so it counts once. One that is refused stays, with its
// `problem`, until the player deals with it; the writes after it go on.
//
// A write is {match, key, at, method, path, text}, and may have: its `entry`, or new `names`; the
// `line` that it corrects; the `change` that it takes back, with `about`, that change in words; and `seen`, the
// state that the player was looking at, if another phone's later change should stop it.

import { randomKey, request } from "../common/api.js";
import { memory } from "../common/memory.js";
import { hear, lastKnown, onHeard } from "./known.js";

const MOST_PAUSE_MS = 4000;

/** Every key begins with this, so the phone knows its own changes among a match's `recent` ones. */
const PHONE = memory.get("phone") ?? randomKey().slice(0, 12);
memory.set("phone", PHONE);

/** By match, while it has writes to send: {key, stopper, wake}. */
const senders = new Map();
const listeners = [];

const nameOf = ({ match, key }) => `write.${match}.${key}`;
const tell = () => listeners.forEach((listener) => listener());

export const onWrites = (listener) => listeners.push(listener);

/** A match's writes, in the order in which they were made. */
export const writesOf = (match) => memory.all(`write.${match}.`).sort((a, b) => a.at - b.at);

export const waitingIn = (match) => writesOf(match).filter((write) => !write.problem);

/** Whether another phone changed a match after its state `seen`. */
export function othersWrote(tally, seen) {
  const since = tally.seq - seen;
  return since > tally.recent.length || (since > 0 && tally.recent.slice(-since).some((name) => !name.startsWith(PHONE)));
}

export function enqueue(match, what) {
  const at = Math.max(Date.now(), ...writesOf(match).map((write) => write.at + 1));
  put({ ...what, match, at, key: PHONE + randomKey() });
}

/** Send a refused write again, now that the player has seen how the match stands. */
export function insist(write) {
  put({ ...write, problem: null, seen: null });
}

export function discard(write) {
  memory.remove(nameOf(write));
  tell();
}

/** Send whatever waits, for any match, without further pause. */
export function flush() {
  for (const match of new Set(memory.all("write.").map((write) => write.match))) {
    if (senders.has(match)) senders.get(match).wake?.();
    else sendAll(match);
  }
}

function put(write) {
  memory.set(nameOf(write), write);
  tell();
  flush();
}

async function sendAll(match) {
  const sender = {};
  senders.set(match, sender);
  for (let failures = 0, write; (write = waitingIn(match)[0]); ) {
    Object.assign(sender, { key: write.key, stopper: new AbortController() });
    const reply = await send(write, sender.stopper.signal).catch((error) => error);
    if (!(reply instanceof Error)) {
      memory.remove(nameOf(write));
      hear(reply);
      failures = 0;
    } else if (!memory.get(nameOf(write))) {
      continue; // it was seen to arrive, here or in another tab
    } else if (reply.passing) {
      await new Promise((wake) => setTimeout((sender.wake = wake), Math.min(MOST_PAUSE_MS, 250 * 2 ** failures++)));
    } else {
      memory.set(nameOf(write), { ...write, problem: { code: reply.code, message: reply.message } });
    }
    tell();
  }
  senders.delete(match);
}

function send({ match, key, method, path, entry, names, change, seen }, signal) {
  const tally = lastKnown(match);
  const expect = seen == null || !tally || othersWrote(tally, seen) ? seen : tally.seq;
  return request(method, `/v1/tallies/${match}${path}`, names ? { names } : entry, { key, signal, attempts: 1, query: { tag: key, change, expect } });
}

onHeard((tally) => {
  for (const write of writesOf(tally.id).filter(({ key }) => tally.recent.includes(key))) {
    memory.remove(nameOf(write));
    if (senders.get(tally.id)?.key === write.key) senders.get(tally.id).stopper.abort();
  }
});
window.addEventListener("online", flush);
window.addEventListener("storage", ({ key }) => key?.includes(".write.") && (tell(), flush()));
