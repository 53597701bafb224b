// A group of cards as plain data, which a screen stores, and the reading of its photos.
//
// A group is {shots}. A shot is {photo, marks}: a photo's, or with no photo the picked
// cards, or those that a camera counted, if it is `filmed`.
// `photo` is {id, width, height}. A mark is {card, doubt, guesses, outline, shown, group, place}, and an unread
// one's `card` is null. A shot that is read has `advice` and `backs`, and is `doubted` if it may lack a card.
// It is `edited` once a player has changed a card, and `distinct` if no other photo shows its melds.
// Until then its `marks` are null, and it may have a `problem`: {message, passing}.

import { IN_APP } from "./addresses.js";
import { Problem, randomKey, request } from "./api.js";
import { blobOf, keepBlob } from "./blobs.js";
import { prepare } from "./photo.js";
import { t } from "./words.js";

export const picked = (card) => ({ card, doubt: false, guesses: [] });

export const groupOf = (codes = []) => ({ shots: codes.length ? [{ photo: null, marks: codes.map(picked) }] : [] });

/** Whether nothing was entered: no card, and no photo that waits. */
export const isBlank = (group) => group.shots.every(({ marks }) => marks?.length === 0);

export function formWith(image) {
  const form = new FormData();
  if (image) form.append("image", image, "photo");
  return form;
}

/** What the back end finds on a photo. `onSize({width, height})` hears when it can be shown. */
export async function readPhoto(id, { query, signal, onSize }) {
  const file = await blobOf(id, "file");
  if (!file) throw new Problem("photo-lost", t("photo_lost"), 404);
  const read = (blob) => request("POST", "/page/read", formWith(blob), { query, signal, attempts: 2 });
  // With nothing to upload, the file is read as it is, while its copy for the screen is made.
  const early = IN_APP && read(file);
  if (early) early.catch(() => {});
  const { blob, view, width, height } = await prepare(file, IN_APP ? Infinity : undefined);
  if (view) {
    await keepBlob(id, "view", view);
    onSize({ width, height });
  }
  return early || read(blob);
}

/** Make `marks` a group of their own, and return its name. */
export function regroup(marks) {
  const group = randomKey().slice(0, 8);
  marks.forEach((mark, place) => Object.assign(mark, { group, place }));
  return group;
}

/** The fields that a reading gives its shot. */
export function readShot({ cards, unread, sure, complete, advice, groups = [], backs = [] }) {
  const marks = [...cards, ...unread].map(({ card = null, sure, guesses, outline, shown }) => ({ card, doubt: !sure, guesses, outline, shown }));
  for (const indices of groups) regroup(indices.map((index) => marks[index]));
  return { marks, backs, doubted: !sure && !(complete && marks.some(({ doubt }) => doubt)), advice };
}

/** Photos of one pile may overlap, and the back end says which marks are one card: shown → removed with it. */
export async function joinShots(family, shots, signal) {
  const asked = { family, shots: shots.map((marks) => marks.map(({ card, doubt }) => [card, !doubt])) };
  const listed = await request("POST", "/page/pile", asked, { signal, attempts: 2 });
  const mark = ([shot, position]) => shots[shot][position];
  return new Map(listed.map(({ shown, removes }) => [mark(shown), removes.map(mark)]));
}
