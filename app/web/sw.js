// Keeps the app on the phone. The build puts FILES above this: each path's [SHA-256, size].
//
// Files are kept by their hashes. So a version is served whole or not at all, an update fetches only
// what has changed, and a download that was cut short goes on where it stopped.

const ROOT = registration.scope;
const CACHE = `handscan ${ROOT}`;
const AT_ONCE = 6;
const STALLED_MS = 60_000;
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  webp: "image/webp",
};

const keyOf = (path) => `${ROOT}by-hash/${FILES[path][0]}`;

async function download(cache, path, onBytes = () => {}) {
  const [hash, size] = FILES[path];
  const stopper = new AbortController();
  let timer;
  const wait = () => (clearTimeout(timer), (timer = setTimeout(() => stopper.abort(), STALLED_MS)));
  wait();
  const response = await fetch(`${ROOT}${path}?${hash.slice(0, 16)}`, { cache: "no-store", signal: stopper.signal });
  const [bytes, reader] = [new Uint8Array(size), response.body.getReader()];
  for (let at = 0, part; (part = (await reader.read()).value); at += part.length) {
    bytes.set(part, at);
    onBytes(part.length);
    wait();
  }
  clearTimeout(timer);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== hash) throw new Error(`${path} is of another version`);
  await cache.put(keyOf(path), new Response(bytes));
  return new Response(bytes);
}

async function downloadAll() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(FILES).filter((path) => !kept.has(keyOf(path)));
  const sizeOf = (paths) => paths.reduce((sum, path) => sum + FILES[path][1], 0);
  const total = sizeOf(Object.keys(FILES));
  let [done, toldAt] = [total - sizeOf(missing), 0];

  async function count(bytes) {
    done += bytes;
    if (Date.now() - toldAt < 150) return;
    toldAt = Date.now();
    for (const client of await clients.matchAll({ includeUncontrolled: true })) {
      if (client.url.startsWith(ROOT)) client.postMessage({ done, total });
    }
  }

  async function work() {
    while (missing.length) await download(cache, missing.pop(), count);
  }

  count(0);
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

async function dropOldFiles() {
  if (registration.installing || registration.waiting) return; // whose files are not old
  const [cache, wanted] = [await caches.open(CACHE), new Set(Object.keys(FILES).map(keyOf))];
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

async function serve(path) {
  const cache = await caches.open(CACHE);
  const kept = (await cache.match(keyOf(path))) ?? (await download(cache, path));
  return new Response(kept.body, { headers: { "Content-Type": TYPES[path.split(".").pop()] ?? "application/octet-stream" } });
}

addEventListener("install", (event) => event.waitUntil(downloadAll()));
addEventListener("activate", (event) => event.waitUntil(dropOldFiles().finally(() => clients.claim())));
addEventListener("message", ({ data }) => data === "take over" && skipWaiting());
addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const path = address.slice(ROOT.length);
  if (address.startsWith(ROOT) && Object.hasOwn(FILES, path)) event.respondWith(serve(path));
});
