// Talking to the service, over a Wi-Fi that comes and goes.

import { language, t } from "./words.js";

const ATTEMPTS = 5;
const LASTING = ["database-damaged", "database-unwritable"];
const PATIENCE_MS = { json: 10_000, upload: 120_000 };

/** A refusal. `message` is for the player; `code` is the problem's `error`, or "offline". */
export class Problem extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

// crypto.randomUUID is missing on plain HTTP.
export function randomKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16).padStart(8, "0")).join("");
}

function addressOf(path, query = {}) {
  const address = new URL(path, location.origin);
  for (const [name, value] of Object.entries({ ...query, lang: language })) {
    if (value != null) address.searchParams.set(name, value);
  }
  return address;
}

/**
 * Send `body` (JSON, or a FormData) and return the JSON reply, or throw a Problem.
 * A lost request or a 503 is sent again under the same Idempotency-Key, so it counts once.
 */
export async function request(method, path, body, { query, key = randomKey(), headers = {} } = {}) {
  const upload = body instanceof FormData;
  const options = { method, headers: { ...headers, "Idempotency-Key": key }, body: upload ? body : JSON.stringify(body) };
  if (body !== undefined && !upload) options.headers["Content-Type"] = "application/json";
  for (let attempt = 1; ; attempt++) {
    let response, reply;
    try {
      const signal = AbortSignal.timeout?.(upload ? PATIENCE_MS.upload : PATIENCE_MS.json);
      response = await fetch(addressOf(path, query), { ...options, signal });
      reply = await response.json();
    } catch {
      response = null;
    }
    if (response?.ok) return reply;
    if ((response && (response.status !== 503 || LASTING.includes(reply.error))) || attempt === ATTEMPTS) {
      throw response ? new Problem(reply.error, sentence(reply.detail)) : new Problem("offline", t("offline"));
    }
    const seconds = Number(response?.headers.get("Retry-After")) || attempt / 2;
    await new Promise((resume) => setTimeout(resume, seconds * 1000));
  }
}

/** The server's lower-case clause, as a sentence to stand alone. */
export function sentence(clause) {
  return clause.charAt(0).toUpperCase() + clause.slice(1);
}

/** Keep a WebSocket to `path` open for as long as the page is, reopening it whenever it drops. */
export function follow(path, { onMessage, onStatus }) {
  const address = addressOf(path);
  address.protocol = address.protocol.replace("http", "ws");
  let socket, retry;
  let failures = 0;
  const open = () => {
    clearTimeout(retry);
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = new WebSocket(address);
    socket.onmessage = (event) => {
      failures = 0;
      onStatus(true);
      onMessage(JSON.parse(event.data));
    };
    socket.onclose = () => {
      onStatus(false);
      retry = setTimeout(open, Math.min(4000, 250 * 2 ** failures++));
    };
  };
  // A phone that slept holds a dead socket without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  window.addEventListener("online", open);
  open();
}
