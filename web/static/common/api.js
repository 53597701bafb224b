// Every question that a page asks, of whichever back end answers them.

import { IN_APP } from "./addresses.js";
import { memory } from "./memory.js";
import { phone } from "./phone.js";
import { server } from "./server.js";
import { dialect, t } from "./words.js";

const LASTING = ["database-damaged", "database-unwritable"];
// These say what a program did wrong, and nothing that a player can act on.
const TECHNICAL = [405, 500];

/**
 * `send({method, path, query, body, headers, signal})` resolves to {status, reply, wait}, and
 * rejects if no answer came. `listen({path, query, onMessage, onStatus})` reports every state.
 * `patience` is how long a question may take, and `prepareReader()` says that a photo is likely.
 */
export const backEnd = IN_APP ? phone : server;

/** A refusal. `message` is for the player; `code` is the problem's `error`, or "offline". */
export class Problem extends Error {
  constructor(code, message, status = 0) {
    super(message);
    Object.assign(this, { code, status });
  }

  /** Whether the same request may well succeed in a moment. */
  get passing() {
    return [0, 408, 503].includes(this.status) && !LASTING.includes(this.code);
  }
}

/** What to tell a player of an error. Only a Problem's own words are meant for them. */
export const inWords = (error) => (error instanceof Problem ? error.message : t("fault") || "Something went wrong. Reload the page.");

// crypto.randomUUID is missing on plain HTTP.
export function randomKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16).padStart(8, "0")).join("");
}

/** One attempt. The answer has no `status` if none came, and is `late` if time ran out. */
async function ask(question, signal) {
  const stopper = new AbortController();
  const stop = () => stopper.abort();
  const timer = setTimeout(stop, backEnd.patience[question.body instanceof FormData ? "upload" : "json"]);
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();
  try {
    return await backEnd.send({ ...question, signal: stopper.signal });
  } catch {
    return { late: stopper.signal.aborted };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

/**
 * Send `body` (JSON, or a FormData) and return the JSON reply, or throw a Problem.
 * A lost request or a 503 is sent again under the same Idempotency-Key, so it counts once.
 */
export async function request(method, path, body, { query, key = randomKey(), headers, attempts = 5, signal } = {}) {
  const question = { method, path, body, query: { ...query, lang: dialect }, headers: { ...headers, "Idempotency-Key": key } };
  for (let attempt = 1; ; attempt++) {
    const { status, reply, wait, late } = await ask(question, signal);
    if (status < 300) return reply;
    const problem = reply?.detail
      ? new Problem(reply.error, (TECHNICAL.includes(status) && t("fault")) || sentence(reply.detail), status)
      : new Problem("offline", t("offline") || "The server does not answer.");
    if (!problem.passing || attempt === attempts || signal?.aborted || (late && body instanceof FormData)) throw problem;
    await new Promise((resume) => setTimeout(resume, (wait || attempt / 2) * 1000));
  }
}

/**
 * What changes only with handscan's version, such as the words. The copy of the last visit serves
 * at once, and the page starts again if that turns out to be old.
 */
export async function described(path) {
  if (IN_APP) return request("GET", path);
  const name = `copy.2.${dialect}.${path}`; // 2 is the version of these answers' fields
  const [copy, asked] = [memory.get(name), request("GET", path)];
  if (!copy) {
    memory.set(name, await asked);
    return asked;
  }
  const renew = (fresh) => JSON.stringify(fresh) !== JSON.stringify(copy) && memory.set(name, fresh) && location.reload();
  asked.then(renew, () => {});
  return copy;
}

/** The server's lower-case clause, as a sentence to stand alone. */
export function sentence(clause) {
  return clause.charAt(0).toUpperCase() + clause.slice(1);
}

/** Hear every state of `path` for as long as the page is open, and whether the line is alive. */
export function follow(path, { onMessage, onStatus }) {
  backEnd.listen({ path, query: { lang: dialect }, onMessage, onStatus });
}
