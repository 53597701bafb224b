// Where the screens and their files are. Nothing else assumes that the site begins at "/".

const ROOT = new URL("../../", import.meta.url);

/** The address of `path`, such as "/tally", wherever the site is. Queries that are null are left out. */
export function addressOf(path, query = {}) {
  const address = new URL(`.${path}`, ROOT);
  for (const [name, value] of Object.entries(query)) {
    if (value != null) address.searchParams.set(name, value);
  }
  return address;
}

/** The id of the match that this screen shows, if it shows one. */
export const shownId = () => location.pathname.slice(ROOT.pathname.length).split("/")[1];
