// The matches on the phone's disk, one JSON record each (inside/store.py). Tabs take turns with them.

import { database } from "./database.js";

const NAME = "handscan-matches";
const REVISION = "revision"; // beside the records, whose keys are longer

const transact = database(NAME);
const news = new BroadcastChannel(NAME);

/** The revision that Python has in memory. */
let loaded = null;
let turn = Promise.resolve();

const alone = (work) => navigator.locks?.request(NAME, work) ?? (turn = turn.then(work, work));

async function load(phone) {
  const [revision = ""] = await transact("readonly", (store) => [store.get(REVISION)]);
  if (revision === loaded) return;
  const [ids, records] = await transact("readonly", (store) => [store.getAllKeys(), store.getAll()]);
  phone.load(JSON.stringify(ids.map((id, index) => [id, records[index]]).filter(([id]) => id !== REVISION)));
  loaded = revision;
}

async function save(changes) {
  const revision = String(crypto.getRandomValues(new Uint32Array(4)));
  await transact("readwrite", (store) => Object.entries({ ...changes, [REVISION]: revision }).map(([id, record]) => store.put(record, id)));
  news.postMessage(Object.keys(changes));
  return revision;
}

/** The answer that `ask()` gives, once all that it changed is saved. If it cannot be, nothing has changed. */
export function withMatches(phone, { query }, ask) {
  const unwritable = () => JSON.parse(phone.unwritable(query.lang));
  return alone(async () => {
    if (!(await load(phone).then(() => true, () => false))) return unwritable();
    const before = loaded;
    loaded = null;
    const { changes, ...answer } = ask();
    loaded = Object.keys(changes).length ? await save(changes).catch(() => null) : before;
    return loaded === null ? unwritable() : answer;
  });
}
