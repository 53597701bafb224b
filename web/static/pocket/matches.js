// The sheet of all that is kept on this phone, with its export and import.

import { addressOf } from "../common/addresses.js";
import { inWords, request } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { openSheet } from "../common/frame.js";
import { shell } from "../common/phone.js";
import { language, t } from "../common/words.js";
import { hear } from "../tally/known.js";
import { installSteps, mayBeCleared } from "./install.js";

const MOST_BYTES = 50e6;

function link({ id, kind, at, title, names, scores }) {
  const time = new Date(at).toLocaleString(language, { dateStyle: "short", timeStyle: "short" });
  return h(
    "a",
    { href: addressOf(`/${kind}/${id}`) },
    h("span", { class: "row" }, h("b", {}, title), h("time", { class: "hint", datetime: at }, time)),
    h("span", {}, names.map((name, side) => [side > 0 && "\u00a0· ", h("bdi", {}, name), scores && ["\u00a0", h("b", { class: "pill" }, scores[side])]])),
  );
}

async function exportMatches() {
  const { text, unreadable } = await request("GET", "/app/export");
  shell.save(new Blob([text], { type: "application/json" }), `handscan-${new Date().toLocaleDateString("sv")}.json`);
  return unreadable ? t("unreadable", { n: unreadable }) : null;
}

async function importMatches(file) {
  const text = file.size > MOST_BYTES ? "" : await file.text();
  const { added, known, tallies, unreadable } = await request("POST", "/app/import", { text }, { attempts: 1 });
  for (const id of tallies) hear(await request("GET", `/v1/tallies/${id}`));
  return `${t("imported", { added, known })} ${unreadable ? t("unreadable", { n: unreadable }) : ""}`.trim();
}

export function openMatches() {
  if (document.querySelector("dialog[open]")) return;
  const [list, outcome] = [h("div", { class: "kept" }, t("connecting")), h("p", { class: "outcome", role: "status" })];
  const say = (style, text) => Object.assign(outcome, { className: `outcome ${style}`, textContent: text ?? "" });
  const attempt = (work) => work().then((text) => say("warning", text), (error) => say("problem", inWords(error)));

  async function showFrom(skip, before = []) {
    const { matches, more, next } = await request("GET", "/app/matches", undefined, { query: { skip } });
    const links = [...before, ...matches.map(link)];
    const onclick = () => attempt(() => showFrom(next, links));
    fill(list, links.length ? links : h("p", { class: "hint" }, t("no_matches")), more && h("button", { onclick }, t("more_points")));
  }

  function take() {
    const [file] = chooser.files;
    chooser.value = "";
    if (file) attempt(() => importMatches(file).finally(() => showFrom(0)));
  }

  const chooser = h("input", { type: "file", accept: ".json,application/json", "aria-label": t("import"), onchange: take });
  const { copy, installed, installable } = shell.status;
  const install = installable
    ? h("button", { class: "primary", onclick: () => (shell.install(), install.remove()) }, t("install"))
    : mayBeCleared() ? installSteps() : !installed && h("p", { class: "hint" }, t("install_how"));
  openSheet(
    t("this_phone"),
    h("p", {}, { kept: t("works_offline"), impossible: t("needs_signal") }[copy] ?? t("not_downloaded")),
    install,
    h("p", { class: "hint" }, t("backup_how")),
    h("div", { class: "buttons" }, h("button", { onclick: () => attempt(exportMatches) }, t("export")), h("label", { class: "button" }, t("import"), chooser)),
    outcome,
    list,
    h("p", { class: "hint" }, h("a", { href: addressOf("/licences.txt"), target: "_blank" }, t("licences"))),
  );
  attempt(() => showFrom(0));
}
