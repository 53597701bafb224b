// The entries that a player has begun and not saved. Closing a sheet or the page leaves them here.
//
// A draft is {slot, entry, values, seen, open}: the entry that it began from, its form's values,
// the state of the match when it began, and whether its sheet is in sight. It may have the `line`
// that it corrects, and the key of the refused write that it `replaces`.

import { memory } from "../common/memory.js";

export function draftsOf(match) {
  const start = `draft.${match}.`;
  return {
    all: () => memory.all(start),
    get: (slot) => memory.get(start + slot),
    keep: (draft) => memory.set(start + draft.slot, draft),
    drop: (draft) => memory.remove(start + draft.slot),
  };
}
