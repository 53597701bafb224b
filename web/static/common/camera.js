// A live camera: its frames go to the back end, which says what they show.

import { randomKey, request } from "./api.js";
import { fill, h, svg } from "./dom.js";
import { formWith } from "./shots.js";
import { t } from "./words.js";

const LONG_SIDE = { hand: 1280, pile: 960 };
const FRAME_MS = 1000 / 15;
// A pile's frames wait their turn, since a card may show in only a few. A hand needs only the latest.
const MOST_WAITING = 450;
// A whole deal is too long to catch up with afterwards, so a slow phone takes fewer frames of it.
const [SLOW_FRAME_MS, FEW_WAITING] = [1000 / 6, 3];

/** Browsers offer a camera only on HTTPS and localhost. */
export const HAS_CAMERA = Boolean(navigator.mediaDevices?.getUserMedia);

export const openCamera = () =>
  navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } } });

/** Keep the screen on. Returns the function that lets it sleep again. */
export function keepAwake() {
  let lock;
  // A browser drops the lock whenever its page is hidden.
  const hold = () => document.hidden || (lock = navigator.wakeLock?.request().catch(() => null));
  document.addEventListener("visibilitychange", hold);
  hold();
  return () => {
    document.removeEventListener("visibilitychange", hold);
    lock?.then((held) => held?.release());
  };
}

/** Whole outlines would cross one another all over a fan. */
function corners(outline) {
  const towards = (from, to) => from.map((value, axis) => value + 0.13 * (to[axis] - value));
  return outline.map((point, at) => `M${towards(point, outline.at(at - 1))} ${point} ${towards(point, outline[(at + 1) % 4])}`).join("");
}

/** The camera's picture, and over it the corners of the cards that `mark` is given. */
export function viewfinder() {
  const video = Object.assign(h("video", { playsinline: true, autoplay: true }), { muted: true });
  const outlines = svg("svg", { class: "outlines", "aria-hidden": true });
  function mark(inView, frame = {}) {
    if (frame.blob) outlines.setAttribute("viewBox", `0 0 ${frame.width} ${frame.height}`);
    fill(outlines, inView.map(({ outline, sure }) => svg("path", { class: sure ? null : "unsure", d: corners(outline) })));
  }
  return { video, outlines, mark };
}

export const whyNoCamera = (error) => (error.name === "NotAllowedError" ? t("camera_refused") : t("camera_missing"));

/** One run of frames of `video`: a hand's, or a pile's. With `events`, a pile's are told as those. */
export class Watch {
  #camera = randomKey();
  #context = h("canvas").getContext("2d", { willReadFrequently: true });
  #stopper = new AbortController();
  #waiting = [];
  #sending = null;
  #count = 0;
  #began = null;
  #shownAt = null;
  #due = 0;
  #timer;

  /** `onReply(reply, frame)` hears of each frame, {blob, width, height}; `onFail(error)` of the end. */
  constructor(video, { pile, events = false, query, onReply, onFail }) {
    Object.assign(this, { video, pile, events, query, onReply, onFail });
    this.#timer = setInterval(() => this.#take(), FRAME_MS / 4);
  }

  /** Whether the back end has answered. Until then a pile's cards would only queue up. */
  ready = false;

  get backlog() {
    return this.#waiting.length * FRAME_MS;
  }

  stop() {
    clearInterval(this.#timer);
    this.#stopper.abort();
  }

  /** Take no more frames, and resolve when those taken are read and the count is settled. */
  finish() {
    clearInterval(this.#timer);
    if (this.#count || this.#waiting.length) this.#waiting.push({ time: this.#now() });
    return (this.#sending ??= this.#send());
  }

  /** In seconds. The wait for the first answer is no gap: nobody is asked to deal before it. */
  #now() {
    return this.ready ? (performance.now() - (this.#began ??= performance.now() - FRAME_MS)) / 1000 : 0;
  }

  #take() {
    const { video } = this;
    const full = this.pile && this.ready ? this.#waiting.length >= MOST_WAITING : this.#sending;
    if (full || performance.now() < this.#due || video.readyState < 2 || !video.videoWidth || video.currentTime === this.#shownAt) return;
    this.#shownAt = video.currentTime;
    const pause = this.events && this.#waiting.length >= FEW_WAITING ? SLOW_FRAME_MS : FRAME_MS;
    this.#due = Math.max(this.#due + pause, performance.now() + pause / 2);
    const scale = Math.min(1, LONG_SIDE[this.pile ? "pile" : "hand"] / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    const { canvas } = this.#context;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#context.drawImage(video, 0, 0, width, height);
    // toBlob may wait for seconds on a busy phone.
    const text = atob(canvas.toDataURL("image/jpeg", 0.9).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    this.#waiting.push({ blob: new Blob([bytes], { type: "image/jpeg" }), width, height, time: this.#now() });
    this.#sending ??= this.#send();
  }

  async #send() {
    const { signal } = this.#stopper;
    await null; // so that `#sending` is set before it is cleared
    try {
      for (let frame; !signal.aborted && (frame = this.#waiting.shift()); ) {
        const query = { ...this.query, camera: this.#camera, number: this.#count++, time: frame.time, ...(this.events ? { events: true } : { pile: this.pile }) };
        const reply = await request("POST", "/page/watch", formWith(frame.blob), { query, signal, attempts: this.events ? 8 : 3 });
        if (reply.lost) throw new Error("");
        this.ready = true;
        if (!signal.aborted) this.onReply(reply, frame);
      }
    } catch (error) {
      if (!signal.aborted) this.onFail(error);
      this.stop();
    }
    this.#sending = null;
  }
}
