// The copy of the app on the phone, which sw.js keeps: its first download, and its updates.

const CHECK_MS = 3_600_000;

/** `report` hears of the shell's `status`. `settled` resolves when the download has ended, well or not. */
export function keepOffline(report) {
  const workers = navigator.serviceWorker;
  const script = new URL("sw.js", import.meta.url);
  let registration, settle;
  let checkedAt = Date.now();
  const settled = new Promise((resolve) => (settle = resolve));
  const end = (copy) => (report({ copy }), settle());
  const update = () => registration?.waiting?.postMessage("take over");

  function watch(coming) {
    coming?.addEventListener("statechange", () => {
      if (coming.state === "installed" && registration.active) report({ update: true });
      if (coming.state === "redundant" && !registration.active) end("failed");
    });
  }

  async function download() {
    report({ copy: "coming" });
    try {
      registration = await workers.getRegistration(script);
      if (registration?.active?.scriptURL === script.href) {
        end("kept");
        update(); // one that came during an earlier visit
        registration.update().catch(() => {});
      } else {
        registration = await workers.register(script, { updateViaCache: "none" });
      }
      watch(registration.installing);
      registration.onupdatefound = () => watch(registration.installing);
    } catch (error) {
      end(error.name === "SecurityError" ? "impossible" : "failed");
    }
  }

  if (!workers) {
    end("impossible");
    return { settled };
  }
  let controlled = workers.controller?.scriptURL === script.href;
  workers.onmessage = ({ data }) => report(data);
  workers.oncontrollerchange = () => {
    // No screen may go on with a part of the old version. All that was entered outlives a reload.
    if (controlled) return location.reload();
    controlled = true;
    end("kept");
  };
  window.addEventListener("online", () => registration?.active || download());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - checkedAt < CHECK_MS) return;
    checkedAt = Date.now();
    registration?.update().catch(() => {});
  });
  // Or else a browser that is short of room may drop the matches unasked.
  new BroadcastChannel("handscan-matches").addEventListener("message", () => navigator.storage?.persist?.(), { once: true });
  download();
  return { settled, download, update };
}
