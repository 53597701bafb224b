// What surrounds every page: the header, the tabs, sheets that slide up, and notices.

import { IN_APP, addressOf, shownId } from "./addresses.js";
import { inWords, request } from "./api.js";
import { menu } from "./controls.js";
import { fill, h, icon } from "./dom.js";
import { guardFinger, topmost } from "./finger.js";
import { LANGUAGES, changeLanguage, language, loadWords, t } from "./words.js";

const tabs = () => [
  ["/", "camera", t("tab_hand")],
  ["/tally", "tally", t("tab_tally")],
  ["/table", "cards", t("tab_table")],
];

/** Load the words, draw the frame with the tab `path` marked, and call `draw(main)`. */
export async function startPage(path, draw) {
  const main = document.querySelector("main");
  document.documentElement.lang = language;
  window.addEventListener("pageshow", ({ persisted }) => persisted && renew());
  let framed = false;

  async function drawFrame() {
    await loadWords("/page/words");
    const brand = h("a", { class: "brand", href: addressOf("/") }, h("img", { src: addressOf("/static/common/icon.svg"), alt: "" }), "handscan");
    const links = tabs().map(([href, sign, label]) =>
      h("a", { href: addressOf(href), "aria-current": href === path ? "page" : null }, icon(sign), label),
    );
    const app = IN_APP && (await import("../pocket/status.js"));
    const languages = menu(t("language"), Object.entries(LANGUAGES), language, changeLanguage);
    main.before(h("header", {}, brand, app && app.statusLine(), languages, app && app.phoneButton()));
    if (app) fill(main, h("p", { class: "starting", role: "status" }, t("connecting")));
    main.after(h("nav", {}, links));
    framed = true;
  }

  async function start() {
    window.removeEventListener("online", start);
    try {
      if (!framed) await drawFrame();
      await draw(main);
      if (IN_APP && path !== "/" && !shownId()) (await import("../pocket/install.js")).urgeInstalling();
    } catch (error) {
      const retry = error.passing && h("button", { onclick: () => ((retry.disabled = true), start()) }, t("retry") || "Try again");
      fill(main, h("div", { class: "panel problem stack" }, h("p", { role: "alert" }, inWords(error)), retry));
      if (retry) window.addEventListener("online", start);
      if (!error.code) throw error;
    }
  }

  await start();
}

/** A page that Back brings out of the browser's memory starts afresh, unless that would leave an error in its place. */
function renew() {
  if (IN_APP) location.reload();
  else request("GET", "/healthz", undefined, { attempts: 1 }).then(() => location.reload(), () => {});
}

/** Slide a sheet up over the page. Returns the dialog; `.close()` takes it away. */
export function openSheet(title, ...content) {
  const close = h("button", { class: "plain", "aria-label": t("close"), onclick: () => sheet.close() }, icon("close"));
  const sheet = h(
    "dialog",
    {
      class: "sheet",
      "aria-label": title,
      onclose: () => sheet.remove(),
      onclick: (event) => event.target === sheet && sheet.close(),
    },
    h("div", { class: "stack", tabindex: -1, autofocus: true }, h("div", { class: "row" }, h("h2", {}, title), close), content),
  );
  sheet.close = () => {
    HTMLDialogElement.prototype.close.call(sheet);
    guardFinger();
  };
  document.body.append(sheet);
  sheet.showModal();
  guardFinger();
  return sheet;
}

/** Ask before doing `action`. */
export function confirm(title, lines, label, action) {
  const yes = h("button", { class: "primary", onclick: () => sheet.open && (sheet.close(), action()) }, label);
  const sheet = openSheet(title, lines.map((line) => h("p", {}, line)), yes, h("button", { onclick: () => sheet.close() }, t("cancel")));
}

/** Say something that went wrong, for a few seconds. */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const notice = h("p", { class: "toast", role: "alert", onclick: () => notice.remove() }, text);
  topmost().append(notice);
  setTimeout(() => notice.remove(), 7000);
}

/** Show the link to `path` as other phones need it, with its QR code. */
export async function openShare(path, warning) {
  let shared;
  try {
    shared = await request("POST", "/page/share", { path }, { attempts: 2 });
  } catch (error) {
    return toast(error.message);
  }
  const link = h("input", { readonly: true, value: shared.link, "aria-label": t("link"), onfocus: () => link.select() });
  const copy = (event) => {
    link.select();
    // navigator.clipboard is missing on plain HTTP.
    if (document.execCommand("copy")) event.target.textContent = t("copied");
  };
  openSheet(
    t("share"),
    warning && h("p", { class: "problem" }, warning),
    (shared.local || !warning) && h("p", {}, shared.local ? t("share_local") : t("share_how")),
    !shared.local && h("img", { class: "qr", src: shared.qr, alt: t("qr_code") }),
    h("div", { class: "row" }, link, h("button", { onclick: copy }, t("copy"))),
  );
}
