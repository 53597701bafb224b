// What happened. All that the latest move led to is in sight; earlier lines take what room is left.

import { fill, h } from "../common/dom.js";
import { openSheet } from "../common/frame.js";
import { t } from "../common/words.js";
import { withCards } from "./zones.js";

const EARLIER_LINES = 14;
const KEPT_LINES = 300;

export function makeNews() {
  const earlier = h("ol", { class: "earlier" });
  const latest = h("ol", { class: "latest", role: "log", "aria-label": t("news") });
  let [told, family, inSight] = [[], null, ""];

  const lines = (events) => events.map(({ sentence }) => h("li", {}, withCards(family, sentence)));
  const openAll = () => openSheet(t("news"), h("ol", { class: "history" }, lines([...told].reverse())));

  return {
    element: h("div", { class: "news", onclick: openAll }, earlier, latest),
    openAll,
    update({ view, words, news_from }) {
      const last = told.at(-1)?.serial ?? 0;
      const events = view.events.map((event, index) => ({ ...event, sentence: words.events[index] }));
      [told, family] = [[...told, ...events.filter(({ serial }) => serial > last)].slice(-KEPT_LINES), view.family];
      // A round's result also has the points that were won on the way.
      const counts = ({ serial, kind }) => serial >= Math.min(news_from, told.at(-1).serial) || (view.turn === null && kind.endsWith("-won"));
      const fresh = told.filter((event) => event.round === view.round && counts(event));
      const serials = fresh.map(({ serial }) => serial).join();
      if (serials === inSight) return;
      inSight = serials;
      fill(earlier, lines(told.filter((event) => !fresh.includes(event)).slice(-EARLIER_LINES).reverse()));
      fill(latest, lines(fresh));
    },
  };
}
