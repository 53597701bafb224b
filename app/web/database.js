// IndexedDB, with promises. A strict write is on the disk when it resolves.

const PATIENCE_MS = 5000; // some Safaris never open a database

/** Returns `transact(mode, work)`, where `work(store)` returns the requests whose results are wanted. */
export function database(name, durability = "strict") {
  let opened = null;

  const open = () =>
    new Promise((resolve, reject) => {
      const opening = indexedDB.open(name, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("records");
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(opening.error);
      setTimeout(reject, PATIENCE_MS, new Error("the database does not open"));
    });

  async function attempt(mode, work) {
    opened ??= await open();
    const transaction = opened.transaction("records", mode, { durability });
    const requests = work(transaction.objectStore("records"));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
    return requests.map(({ result }) => result);
  }

  // A phone closes the connections of an app that has been out of sight.
  return (mode, work) => attempt(mode, work).catch(() => ((opened = null), attempt(mode, work)));
}
