// What stays while the screens come and go in its frame, so that Python starts only once.

import { keepOffline } from "./offline.js";
import { Python } from "./python.js";

const ROOT = new URL("./", import.meta.url);
const SCREEN = /^(hand|tally|table)\/index\.html(\?|$)/;
// The smallest module with a SIMD instruction, which the networks need.
const SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11);

const frame = document.querySelector("iframe");
const tooOld = !(globalThis.DecompressionStream && globalThis.OffscreenCanvas && globalThis.WebAssembly?.validate(SIMD));
let installer = null;

function report(news) {
  Object.assign(shell.status, news);
  shell.onStatus?.();
}

const shell = {
  /** `copy` is "coming", "kept", "failed" or "impossible"; while it comes, `done` of `total` bytes. */
  status: { copy: "coming", done: 0, total: 0, update: false, tooOld, installed: matchMedia("(display-mode: standalone)").matches },
  onStatus: null,
  ask: (question, signal) => python.ask(question, signal),
  prepareReader: () => void python.ask({ prepare: true }).catch(() => {}),
  download: () => offline.download(),
  update: () => offline.update(),
  install() {
    installer?.prompt();
    report({ installable: false });
  },
  save(blob, name) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },
};

/** The screen is in this page's address, so that a reload or a bookmark returns to it. */
function followScreen() {
  const { location: shown, document: page } = frame.contentWindow;
  if (!shown.href.startsWith(ROOT.href)) return;
  const titled = () => (document.title = page.title);
  history.replaceState(null, "", `${location.pathname}#${shown.href.slice(ROOT.href.length)}`);
  new MutationObserver(titled).observe(page.head, { subtree: true, childList: true });
  titled();
  frame.contentWindow.addEventListener("pagehide", () => (shell.onStatus = null));
}

function showScreen() {
  const wanted = location.hash.slice(1);
  frame.contentWindow.location.replace(new URL(SCREEN.test(wanted) ? wanted : `hand/index.html${location.search}`, ROOT));
}

window.addEventListener("beforeinstallprompt", (event) => {
  installer = event;
  report({ installable: true });
});
window.addEventListener("hashchange", showScreen);
frame.addEventListener("load", followScreen);
frame.shell = shell;

const offline = keepOffline(report);
const python = new Python(offline.settled);
showScreen();
