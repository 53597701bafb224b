// The back end that is a server: HTTP and WebSockets, over a Wi-Fi that comes and goes.

import { addressOf } from "./addresses.js";

const PING_MS = 4000;
const MISSED_PINGS = 2;

async function send({ method, path, query, body, headers, signal }) {
  const json = body !== undefined && !(body instanceof FormData);
  const response = await fetch(addressOf(path, query), {
    method,
    signal,
    cache: "no-store",
    headers: json ? { ...headers, "Content-Type": "application/json" } : headers,
    body: json ? JSON.stringify(body) : body,
  });
  return { status: response.status, reply: await response.json(), wait: Number(response.headers.get("Retry-After")) };
}

function listen({ path, query, onMessage, onStatus }) {
  const address = addressOf(path, query);
  address.protocol = address.protocol.replace("http", "ws");
  let socket, retry;
  let [failures, missed] = [0, 0];

  function drop() {
    clearTimeout(retry);
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function open() {
    drop();
    missed = 0;
    socket = new WebSocket(address);
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      failures = missed = 0;
      if (data === "pong") return;
      onStatus(true);
      onMessage(JSON.parse(data));
    };
  }

  function lose() {
    drop();
    onStatus(false);
    retry = setTimeout(open, Math.min(4000, 250 * 2 ** failures++));
  }

  // A socket whose Wi-Fi is gone, or whose phone slept, stays open without knowing it.
  setInterval(() => {
    if (socket && missed++ >= MISSED_PINGS) lose();
    else if (socket?.readyState === WebSocket.OPEN) socket.send("ping");
  }, PING_MS);
  document.addEventListener("visibilitychange", () => document.hidden || open());
  window.addEventListener("online", open);
  window.addEventListener("offline", lose);
  window.addEventListener("pagehide", lose);
  open();
}

export const server = { send, listen, patience: { json: 10_000, upload: 90_000 }, prepareReader() {} };
