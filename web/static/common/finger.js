// The second half of a double tap must not land on whatever the first half put under the finger.

import { h } from "./dom.js";

const GUARD_MS = 400;
const FRESH_MS = 1500;

let last = null;
window.addEventListener("pointerdown", ({ clientX, clientY }) => (last = { clientX, clientY, at: performance.now() }), true);

/** The element that takes taps: the topmost sheet, or the page. */
export const topmost = () => [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;

/** Cover the spot of the last tap for a moment. Call it when the screen changes under it. */
export function guardFinger() {
  if (!last || performance.now() - last.at > FRESH_MS) return;
  const guard = h("div", { class: "finger-guard" });
  Object.assign(guard.style, { left: `${last.clientX}px`, top: `${last.clientY}px` });
  topmost().append(guard);
  setTimeout(() => guard.remove(), GUARD_MS);
}
