// Who won a match, and the rematch, which is one and the same on every phone.

import { addressOf } from "../common/addresses.js";
import { inWords, request } from "../common/api.js";
import { h } from "../common/dom.js";
import { toast } from "../common/frame.js";
import { language, t } from "../common/words.js";
import { hear } from "./known.js";

export const goToTally = (id) => location.assign(addressOf(`/tally/${id}`, { lang: language }));

/** Ask for a tally and go to it. The button stays disabled while the page leaves. */
export async function askAndGo(button, ask) {
  button.disabled = true;
  try {
    const tally = await ask();
    hear(tally);
    window.addEventListener("pageshow", () => (button.disabled = false), { once: true });
    goToTally(tally.id);
  } catch (error) {
    toast(inWords(error));
    button.disabled = false;
  }
}

export function verdict({ names, winners }) {
  if (winners.length === names.length) return t("draw");
  return t("victory", { names: new Intl.ListFormat(language).format(winners.map((side) => names[side])) });
}

/** Its button stands where the title stood, which no finger was scoring on. */
export function ending(tally) {
  const ask = () => request("POST", `/v1/tallies/${tally.id}/rematch`, undefined, { attempts: 2 });
  const again = (event) => askAndGo(event.currentTarget, ask);
  return h("div", { class: "panel ending row" }, h("h2", {}, verdict(tally)), h("button", { onclick: again }, tally.rematch ? t("join_rematch") : t("rematch")));
}
