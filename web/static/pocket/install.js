// Safari clears a site's storage after a week without a visit, unless the site is installed.
// The installed app has a storage of its own, so the time to install is before the first match.

import { h } from "../common/dom.js";
import { openSheet } from "../common/frame.js";
import { memory } from "../common/memory.js";
import { t } from "../common/words.js";

const ASK_AGAIN_MS = 12 * 3600e3;

/** Only Apple's browsers have `standalone`. */
export const mayBeCleared = () => Reflect.get(window.top?.navigator ?? navigator, "standalone") === false;

export function installSteps() {
  const steps = navigator.maxTouchPoints > 0 ? [t("install_share"), t("install_add")] : [t("install_dock")];
  return h("ol", { class: "steps" }, [...steps, t("install_open")].map((step) => h("li", {}, step)));
}

/** Call it where a match can be begun. Whoever declines is asked again the next day. */
export function urgeInstalling() {
  if (!mayBeCleared() || Date.now() < (memory.get("install-declined") ?? 0) + ASK_AGAIN_MS) return;
  const hasMatches = ["tally.", "seat."].some((kind) => memory.names(kind).length);
  const decline = () => {
    memory.set("install-declined", Date.now());
    sheet.close();
  };
  const move = async () => {
    sheet.close();
    (await import("./matches.js")).openMatches();
  };
  const sheet = openSheet(
    t("install_first"),
    h("p", { class: "warning" }, t("install_why")),
    installSteps(),
    hasMatches && [h("p", {}, t("install_move")), h("button", { onclick: move }, t("export"))],
    h("button", { class: "plain danger", onclick: decline }, t("install_decline")),
  );
}
