// Answers the page's questions with handscan's own Python, one at a time.

import { withMatches } from "./matches.js";
import { Picture } from "./pictures.js";
import { startPython } from "./start.js";

const IDLE_MS = 1500;

const fail = (error) => postMessage({ fatal: true, fault: String(error?.stack ?? error) });
const started = startPython();
started.catch(fail);

const cancelled = new Set();
let reader, idle;

async function answer(number, { prepare, image, ...question }) {
  const { phone, startReader } = await started;
  const ask = (...picture) => JSON.parse(phone.answer(JSON.stringify(question), ...picture));
  const needs = prepare ? "photo" : phone.needs(question.method, question.path);
  if (needs === "nothing") return ask();
  if (needs === "matches") return withMatches(phone, question, ask);
  await (reader ??= startReader().catch((error) => (fail(error), Promise.reject(error))));
  if (prepare) return null;
  if (!image) return ask();
  const picture = await Picture.of(image);
  try {
    while (!cancelled.has(number)) {
      const answered = ask(picture);
      if (!answered.reply.decode) return answered;
      await picture.decode(answered.reply.decode);
    }
  } finally {
    picture.close();
  }
}

onmessage = async ({ data: { number, question, cancel } }) => {
  if (cancel) return cancelled.add(cancel);
  clearTimeout(idle);
  idle = null;
  try {
    postMessage({ number, answer: await answer(number, question) });
  } catch (error) {
    // Anything but Python's own exceptions may have left a runtime in pieces.
    postMessage({ number, fault: `${error}\n${error?.stack}`, fatal: error?.name !== "PythonError" });
  }
  clearTimeout(idle);
  const timer = (idle = setTimeout(async () => (await started).keepBytecode(() => idle === timer), IDLE_MS));
};
