// The back end that is this phone: the app's shell, around this page, and its worker.

import { IN_APP, addressOf } from "./addresses.js";

const WRITTEN_AHEAD = ["/page/words", "/page/games", "/page/table-words"];

/** See pocket/web/shell.js. */
export const shell = IN_APP ? window.frameElement?.shell : null;

// A screen that was opened on its own, as in a new tab, goes into the shell.
if (IN_APP && !shell) location.replace(`${addressOf("/index.html")}#${location.href.slice(addressOf("/#").href.length - 1)}`);

async function send({ method, path, query, body, headers, signal }) {
  if (WRITTEN_AHEAD.includes(path)) {
    const response = await fetch(addressOf(`${path}.${query.lang}.json`), { signal });
    return { status: response.status, reply: await response.json() };
  }
  const content = body instanceof FormData ? { image: body.get("image") } : { body };
  // As a copy, so that the shell holds nothing of a page that may be gone.
  return structuredClone(await shell.ask({ method, path, query, key: headers?.["Idempotency-Key"], ...content }, signal));
}

/** The worker names each match that it has saved, to this tab and to any other. */
function listen({ path, query, onMessage, onStatus }) {
  const matchPath = path.replace(/\/live$/, "");
  async function look() {
    const { status, reply } = await send({ method: "GET", path: matchPath, query }).catch(() => ({}));
    onStatus(status === 200);
    if (status === 200) onMessage(reply);
    else setTimeout(look, 4000);
  }
  const news = new BroadcastChannel("handscan-matches");
  news.onmessage = ({ data }) => data.some((id) => matchPath.endsWith(id)) && look();
  look();
}

export const phone = { send, listen, patience: { json: 180_000, upload: 180_000 }, prepareReader: () => shell?.prepareReader() };
