// The photos that a screen holds, kept on the phone for as long as something in `memory` names them.

import { randomKey } from "./api.js";
import { memory } from "./memory.js";

const FORMAT = 1;
const GRACE_MS = 60_000; // another tab may be about to name it
const PATIENCE_MS = 3000; // some Safaris never open a database
const MOST_BYTES = 30e6;

const atHand = new Map();
const database = new Promise((resolve, reject) => {
  const opening = indexedDB.open("handscan-photos", FORMAT);
  opening.onupgradeneeded = () => opening.result.createObjectStore("photos");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = reject;
}).catch(() => null);

/** The result of `ask(store)`, or null where the browser keeps nothing. */
function stored(mode, ask) {
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS, null);
    database
      .then((opened) => {
        const transaction = opened.transaction("photos", mode);
        const asked = ask(transaction.objectStore("photos"));
        transaction.oncomplete = () => resolve(asked.result);
        transaction.onabort = () => resolve(null);
      })
      .catch(() => resolve(null));
  });
}

export const newPhotoId = () => `${Date.now()}-${randomKey()}`;

/** `part` is "file", the photo as it was taken, or "view", its copy for the screen. */
export async function keepBlob(id, part, blob) {
  atHand.set(`${id}.${part}`, blob);
  // As bytes, since a private window of Safari refuses a Blob.
  const bytes = blob.size <= MOST_BYTES && (await blob.arrayBuffer().catch(() => null));
  if (bytes) await stored("readwrite", (photos) => photos.put({ bytes, type: blob.type }, `${id}.${part}`));
}

export async function blobOf(id, part) {
  if (atHand.has(`${id}.${part}`)) return atHand.get(`${id}.${part}`);
  const kept = await stored("readonly", (photos) => photos.get(`${id}.${part}`));
  return kept && new Blob([kept.bytes], { type: kept.type });
}

export function dropBlob(id, part) {
  atHand.delete(`${id}.${part}`);
  return stored("readwrite", (photos) => photos.delete(`${id}.${part}`));
}

export async function dropUnnamedBlobs() {
  const keys = new Set([...atHand.keys(), ...((await stored("readonly", (photos) => photos.getAllKeys())) ?? [])]);
  for (const [id, part] of [...keys].map((key) => key.split("."))) {
    if (parseInt(id) < Date.now() - GRACE_MS && !memory.mentions(id)) await dropBlob(id, part);
  }
}
