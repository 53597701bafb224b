// What this browser keeps between visits. Where it refuses, a value lasts as long as the page.

const PREFIX = "handscan.1."; // 1 is the format's version
const unsaved = new Map();

function attempt(work, fallback) {
  try {
    return work();
  } catch {
    return fallback;
  }
}

const textOf = (name) => unsaved.get(name) ?? attempt(() => localStorage.getItem(PREFIX + name), null);

export const memory = {
  get: (name, fallback = null) => attempt(() => JSON.parse(textOf(name)), null) ?? fallback,

  /** Returns whether the value will outlive the page. */
  set(name, value) {
    unsaved.set(name, JSON.stringify(value));
    return attempt(() => {
      localStorage.setItem(PREFIX + name, unsaved.get(name));
      return unsaved.delete(name);
    }, false);
  },

  remove(name) {
    unsaved.delete(name);
    attempt(() => localStorage.removeItem(PREFIX + name));
  },

  /** The names that begin with `start`. */
  names(start) {
    const stored = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
    const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
    return [...all].filter((name) => name.startsWith(start));
  },

  /** Their values. */
  all: (start) => memory.names(start).map((name) => memory.get(name)).filter(Boolean),

  /** Whether all that begins with `start` will outlive the page. */
  lasts: (start) => ![...unsaved.keys()].some((name) => name.startsWith(start)),

  mentions: (text) => memory.names("").some((name) => textOf(name)?.includes(text)),
};

/**
 * The items of a kind, latest first. None is ever dropped: those after the first `whole` are `shortened`.
 * Each has its own key, so tabs that write at once lose none.
 */
export function recent(kind, whole = Infinity, shortened = null) {
  const entries = () =>
    memory.names(`${kind}.`).map((key) => ({ key, ...memory.get(key) })).filter(({ item }) => item).sort((a, b) => b.at - a.at);
  return {
    list: () => entries().map(({ item }) => item),
    get: (name) => memory.get(`${kind}.${name}`)?.item,
    /** With `inPlace`, an item that is already listed does not move to the top. */
    add(name, item, inPlace = false) {
      const key = `${kind}.${name}`;
      memory.set(key, { at: (inPlace && memory.get(key)?.at) || Date.now(), item });
      for (const old of entries().slice(whole)) {
        const short = shortened(old.item);
        if (short) memory.set(old.key, { at: old.at, item: short });
      }
    },
  };
}
