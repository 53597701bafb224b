// The matches that this phone has seen, each as it last stood. An address is the only way back to one.

import { memory, recent } from "../common/memory.js";

const KEPT_LINES = 60;
const KEPT_LOGS = 12; // a browser gives about 5 MB, so older matches keep their scores alone

const unfinished = ({ id }) => ["write", "draft"].some((kind) => memory.names(`${kind}.${id}.`).length);
const withoutLog = (match) => match.tally?.log.length > 0 && !unfinished(match) && { ...match, tally: { ...match.tally, log: [], recent: [] } };
/** Each is {id, names, scores, created, tally}. One that an older page listed has a `title` and no `tally`. */
const matches = recent("tally", KEPT_LOGS, withoutLog);
const heard = new Map();
const listeners = [];

export const earlierMatches = matches.list;

/** The newest state of a match that this phone has, or nothing. */
export const lastKnown = (id) => heard.get(id) ?? matches.get(id)?.tally;

/** Whether that state came from the back end since this page was opened. */
export const isFresh = (id) => heard.has(id);

export const onHeard = (listener) => listeners.push(listener);

/** Take a state from the back end, unless a newer one has overtaken it. */
export function hear(tally) {
  if (tally.seq <= heard.get(tally.id)?.seq) return;
  heard.set(tally.id, tally);
  keep(tally, true);
  for (const listener of listeners) listener(tally);
}

// While this page waited in the browser's memory, a later one may have heard more.
window.addEventListener("pageshow", () => [...heard.keys()].forEach((id) => matches.get(id)?.tally && hear(matches.get(id).tally)));

/** Move a match to the top of the list. */
export const visit = (id) => keep(lastKnown(id), false);

function keep(tally, inPlace) {
  const { id, names, scores, created } = tally;
  matches.add(id, { id, names, scores, created, tally: { ...tally, log: tally.log.slice(-KEPT_LINES) } }, inPlace);
}
