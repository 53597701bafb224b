// Where the screens and their files are. Nothing else assumes that the site begins at "/".

const ROOT = new URL("../../", import.meta.url);

/** Whether this is the app, a static site whose screens are files. */
export const IN_APP = document.documentElement.hasAttribute("data-app");

/** The address of `path`, such as "/tally", wherever the site is. Queries that are null are left out. */
export function addressOf(path, query = {}) {
  const address = new URL(`.${path}`, ROOT);
  const [screen, name, id] = (IN_APP && path.match(/^\/(tally|table|)(?:\/(\w+))?(?:\?|$)/)) || [];
  if (screen) address.pathname = `${ROOT.pathname}${name || "hand"}/index.html`;
  for (const [name, value] of Object.entries({ id, ...query })) {
    if (value != null) address.searchParams.set(name, value);
  }
  return address;
}

/** The id of the match that this screen shows, if it shows one. */
export const shownId = () =>
  IN_APP ? new URLSearchParams(location.search).get("id") : location.pathname.slice(ROOT.pathname.length).split("/")[1];
