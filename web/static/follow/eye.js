// The camera over the table. It tells of each card that is laid or taken, and starts again by itself.

import { Watch, openCamera, viewfinder, whyNoCamera } from "../common/camera.js";
import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";

const RESTART_MS = 2000;
const BEHIND_MS = 1500;

/**
 * @param {{game: string, rules: string}} query
 * @param {(events: {event: string}[]) => void} onEvents Each run's events begin with a `restart`.
 */
export function makeEye(query, onEvents) {
  const { video, outlines, mark } = viewfinder();
  const status = h("p", { class: "tip", role: "status" });
  /** @type {MediaStream | null} */
  let stream = null;
  /** @type {Watch | null} */
  let watch = null;
  let [run, timer, wanted] = [0, 0, false];

  const say = (/** @type {string} */ text) => status.textContent === text || fill(status, text);

  function halt() {
    run++;
    clearTimeout(timer);
    watch?.stop();
    watch = null;
    mark([]);
  }

  function stop() {
    wanted = false;
    halt();
    stream?.getTracks().forEach((track) => track.stop());
    say("");
  }

  /** @param {{message: string}} error */
  function onFail({ message }) {
    halt();
    say(`${message || t("camera_stopped")} ${t("follow_wait")}`);
    timer = setTimeout(start, RESTART_MS);
  }

  async function start() {
    halt();
    const own = run;
    if (!status.textContent || status.querySelector("button")) say(t("camera_starting"));
    try {
      const opened = stream?.active ? stream : await openCamera();
      if (own !== run) return opened.getTracks().forEach((track) => track.stop());
      video.srcObject = stream = opened;
    } catch (error) {
      return fill(status, whyNoCamera(error), h("button", { onclick: start }, t("retry")));
    }
    stream.getTracks()[0].onended = () => onFail({ message: "" });
    video.play().catch(() => {});
    let first = [{ event: "restart" }];

    /**
     * @param {{events: {event: string}[], in_view: object[]}} reply
     * @param {object} frame
     */
    function onReply({ events, in_view: inView }, frame) {
      const behind = (watch?.backlog ?? 0) > BEHIND_MS;
      mark(behind ? [] : inView, frame);
      say(behind ? t("follow_behind") : "");
      if (first.length || events.length) onEvents([...first, ...events]);
      first = [];
    }

    watch = new Watch(video, { pile: true, events: true, query, onReply, onFail });
  }

  return {
    element: h("div", { class: "view" }, video, outlines, status),
    /** @param {boolean} on */
    turn(on) {
      if (!on) stop();
      else if (!wanted) start();
      wanted = on;
    },
    /** Read the frames that wait, and then stop. */
    async finish() {
      if (watch?.ready) await watch.finish();
      stop();
    },
  };
}
