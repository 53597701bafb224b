// The live camera's screen. What it reads goes straight into a zone, so closing it loses nothing.

import { keepBlob, newPhotoId } from "./blobs.js";
import { HAS_CAMERA, Watch, keepAwake, openCamera, viewfinder, whyNoCamera } from "./camera.js";
import { cardImage } from "./cards.js";
import { chips } from "./controls.js";
import { fill, h, icon } from "./dom.js";
import { guardFinger } from "./finger.js";
import { t } from "./words.js";

// A reading with less in it than the last is what a camera sees as it is lowered, unless it stays.
const STAYS_MS = 2000;
const BEHIND_MS = 1500;
const SHOWN_CARDS = 12;

/** Null where the browser allows no camera. `options()` gives those of `openLive`. */
export function liveButton(options, { bare = false } = {}) {
  const attributes = { class: bare ? "live-button" : "primary live-button", "aria-label": t("live_camera"), onclick: () => openLive(options()) };
  return HAS_CAMERA ? h("button", attributes, icon("live"), !bare && t("live_camera")) : null;
}

function isWorse(found, last) {
  const codes = last.cards.map(({ card }) => card);
  return found.cards.every(({ card }) => codes.includes(card)) && (found.cards.length < codes.length || (last.sure && !found.sure));
}

/** `modes` has "hand", "pile" or both, the first to begin with. `result` is an element to show meanwhile. */
function openLive({ zone, modes, result = null }) {
  if (document.querySelector("dialog.camera")) return;
  const { video, outlines, mark } = viewfinder();
  const letSleep = keepAwake();
  const [status, cards] = [h("p", { class: "tip", role: "status" }, t("camera_starting")), h("div", { class: "caught" })];
  const [trouble, score] = [h("div", { class: "problem stack", hidden: true }), h("div", { class: "live-score", hidden: true })];
  const [place, progress] = [h("span", { class: "result-place", hidden: true }), h("progress", { "aria-label": t("camera_finishing") })];
  let [mode] = modes;
  let stream, watch, shot, last, waiting;

  function showCards() {
    const shown = zone.items.slice(-SHOWN_CARDS).map(({ card, doubt }) => h("span", { class: doubt ? "unsure" : null }, cardImage(zone.family, card ?? "back")));
    fill(cards, mode === "pile" && h("b", { class: "counted", role: "status" }, t("counted", { n: zone.items.length })), h("div", {}, shown));
    score.hidden = !result || mode === "pile";
  }

  function fail(message, retry = null) {
    fill(trouble, h("p", { role: "alert" }, message), retry && h("button", { onclick: retry }, t("retry"))).hidden = false;
    if (retry) fill(status);
  }

  function keep(found, frame) {
    const pile = mode === "pile";
    const photo = pile ? null : { id: newPhotoId(), width: frame.width, height: frame.height };
    const next = (pile && shot) || { photo, filmed: pile, replaces: shot?.photo.id };
    if (!pile) keepBlob(next.photo.id, "view", frame.blob);
    // A count that has not come to its end may lack a card.
    const taken = zone.takeFilmed(next, pile && frame.blob ? { ...found, sure: false, complete: false } : found);
    if (taken.problem) return fail(taken.problem.message);
    [zone, shot, last, trouble.hidden] = [taken.zone, next, found, true];
    if (result && !score.contains(result)) {
      result.replaceWith(place);
      fill(score, result);
    }
    showCards();
  }

  function onReply({ reading, in_view: inView }, frame) {
    const behind = watch.backlog > BEHIND_MS;
    progress.value = progress.max - watch.backlog;
    mark(behind ? [] : inView, frame);
    if (reading) {
      clearTimeout(waiting);
      const [empty, worse] = [!reading.cards.length && !reading.unread.length, mode === "hand" && last && isWorse(reading, last)];
      if (empty && mode === "pile" && shot) zone.removeShot(shot), showCards();
      else if (!empty && worse) waiting = reading.cards.length && setTimeout(keep, STAYS_MS, reading, frame);
      else if (!empty) keep(reading, frame);
    }
    const advice = mode === "hand" && last && !last.sure && last.advice[0];
    const tip = done.disabled ? "" : behind ? t("camera_behind") : advice ? t(`advice_${advice}`) : mode === "pile" ? t("camera_pile") : t("camera_hand");
    if (status.textContent !== tip) status.textContent = tip;
  }

  function onFail(error) {
    const cause = error.message || t("camera_stopped");
    fail(mode === "pile" && shot ? `${cause} ${t("count_broken")}` : cause, begin);
  }

  async function begin() {
    watch?.stop();
    clearTimeout(waiting);
    [watch, shot, last, trouble.hidden] = [null, null, null, true];
    fill(status, t("camera_starting"));
    for (const element of [outlines, cards]) fill(element);
    if (mode === "pile" && zone.gathers && zone.items.length) showCards();
    try {
      if (!stream?.active) video.srcObject = stream = await openCamera();
    } catch (error) {
      return fail(whyNoCamera(error), begin);
    }
    if (!dialog.open) return release();
    stream.getTracks()[0].onended = () => (watch?.stop(), onFail(new Error("")));
    video.play().catch(() => {});
    watch?.stop();
    watch = new Watch(video, { pile: mode === "pile", query: zone.query(), onReply, onFail });
  }

  function release() {
    stream?.getTracks().forEach((track) => track.stop());
    letSleep();
  }

  async function finish() {
    if (mode !== "pile" || !watch?.ready) return;
    done.disabled = true;
    fill(status);
    const finished = watch.finish();
    Object.assign(progress, { max: watch.backlog + 1, value: 0 });
    fill(done, t("camera_finishing"), progress);
    await finished;
    fill(done, t("done")).disabled = false;
  }

  async function choose(chosen) {
    if (chosen === mode) return;
    watch?.stop();
    mode = chosen;
    score.hidden = true;
    await begin();
  }

  const done = h("button", { class: "primary", onclick: () => finish().then(() => (dialog.close(), guardFinger())) }, t("done"));
  const choice = modes.length > 1 && chips(t("live_camera"), [["hand", t("mode_hand")], ["pile", t("mode_pile")]], mode, choose);
  const view = h("div", { class: "view" }, video, outlines, choice, status);
  const dialog = h("dialog", { class: "camera", "aria-label": t("live_camera") }, view, h("div", { class: "stack" }, trouble, score, cards, done));
  dialog.addEventListener("close", () => {
    watch?.stop();
    clearTimeout(waiting);
    release();
    if (score.contains(result)) place.replaceWith(result);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  guardFinger();
  begin();
}
