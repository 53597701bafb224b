// What the app adds to every screen's header: its download, its updates, and the way to its matches.

import { fill, h, icon } from "../common/dom.js";
import { shell } from "../common/phone.js";
import { t } from "../common/words.js";

const megabytes = (bytes) => Math.round(bytes / 1e6);

export function phoneButton() {
  const open = async () => (await import("./matches.js")).openMatches();
  return h("button", { class: "plain", "aria-label": t("this_phone"), onclick: open }, icon("phone"));
}

/** It takes the name's place in the header, so that nothing moves under a finger when it goes. */
export function statusLine() {
  const line = h("div", { class: "app-status" });

  function draw() {
    const { copy, done, total, update, tooOld } = shell.status;
    if (tooOld) return fill(line, h("p", { class: "problem", role: "alert" }, t("too_old")));
    if (copy === "failed") return fill(line, h("button", { onclick: () => shell.download() }, t("download_again")));
    if (copy === "coming" && total) {
      const text = t("downloading", { done: megabytes(done), total: megabytes(total) });
      return fill(line, h("p", {}, text), h("progress", { max: total, value: done, "aria-label": text }));
    }
    fill(line, update && h("button", { onclick: () => shell.update() }, t("update")));
  }

  if (shell) {
    shell.onStatus = draw;
    draw();
  }
  return line;
}
