// What the app adds to every screen's header: its download, its updates, and the way to its matches.

import { fill, h, icon } from "../common/dom.js";
import { shell } from "../common/phone.js";
import { language, t } from "../common/words.js";

const megabytes = (bytes) => (bytes / 1e6).toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

export function phoneButton() {
  const open = async () => (await import("./matches.js")).openMatches();
  return h("button", { class: "plain", "aria-label": t("this_phone"), onclick: open }, icon("phone"));
}

export function statusLine() {
  const line = h("div", { class: "app-status" });
  const offer = (text, label, onclick) => h("div", { class: "row" }, h("p", { role: "status" }, text), h("button", { onclick }, label));

  function draw() {
    const { copy, done, total, update, tooOld } = shell.status;
    if (tooOld) return fill(line, h("p", { class: "problem", role: "alert" }, t("too_old")));
    if (copy === "failed") return fill(line, offer(t("not_downloaded"), t("retry"), () => shell.download()));
    if (copy === "coming" && total) {
      const text = t("downloading", { done: megabytes(done), total: megabytes(total) });
      return fill(line, h("p", {}, text), h("progress", { max: total, value: done, "aria-label": text }));
    }
    fill(line, update && offer(t("update_ready"), t("update"), () => shell.update()));
  }

  if (shell) {
    shell.onStatus = draw;
    draw();
  }
  return line;
}
