// The page's language, and its sentences, which the server translates.

import { described } from "./api.js";
import { memory } from "./memory.js";

export const LANGUAGES = { en: "English", es: "Español", pt: "Português" };

const wanted = [new URLSearchParams(location.search).get("lang"), memory.get("language"), ...navigator.languages];
export const language =
  wanted.map((tag) => String(tag).toLowerCase().split("-")[0]).find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en";

/** The language as the back end is asked for it: the River Plate says "vos". */
export const dialect = language === "es" && /^es-(AR|UY)/i.test(navigator.languages.find((tag) => tag.startsWith("es"))) ? "es_AR" : language;

const words = {};

/** Add the sentences that the server has at `path` to those that `t` knows. */
export async function loadWords(path) {
  Object.assign(words, await described(path));
}

/** The sentence `key`, with its {places} filled from `values`. Empty until it is loaded. */
export function t(key, values = {}) {
  return (words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function changeLanguage(chosen) {
  memory.set("language", chosen);
  const address = new URL(location);
  address.searchParams.set("lang", chosen);
  history.replaceState(history.state, "", address);
  location.reload();
}
