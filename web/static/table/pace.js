// Shows a table's states one by one, at a pace that people can follow, and stops between rounds.

const MOVE_MS = 800;
const LINE_MS = 450; // for each further line of a move's news
const RESULT_MS = 4000; // for one who only looks on, and so is not asked to tap
const HURRIED_MS = 120;
const BACKLOG = { player: 30, onlooker: 3 };

/** A round's end is passed to `show` as a state of its own, which is `between`. */
export function makePace(show) {
  const waiting = [];
  let shown, latest, timer, shownAt;

  function pause() {
    if (!shown?.view) return 0;
    const looksOn = shown.seat === null || shown.seats[shown.seat].player === "computer";
    if (shown.between) return looksOn ? RESULT_MS : Infinity;
    if (shown.view.step === waiting[0].view.step || (shown.view.turn === shown.seat && !looksOn)) return 0;
    if (waiting.length > BACKLOG[looksOn ? "onlooker" : "player"]) return HURRIED_MS;
    const lines = shown.view.events.filter(({ serial, round }) => serial >= shown.news_from && round === shown.view.round).length;
    return MOVE_MS + LINE_MS * Math.max(0, lines - 1);
  }

  function goOn(now = false) {
    clearTimeout(timer);
    if (!waiting.length) return;
    const left = now ? 0 : (shownAt ?? 0) + pause() - Date.now();
    if (left <= 0) {
      [shown, shownAt] = [waiting.shift(), Date.now()];
      show(shown);
    }
    if (left < Infinity) timer = setTimeout(goOn, left);
  }

  return {
    /** The newest state that was heard, shown or not. */
    latest: () => latest,
    hear(state) {
      if (state.seq <= (latest?.seq ?? -1)) return;
      state.heardAt = Date.now();
      if (state.ended && state.view.step !== latest?.view?.step) waiting.push({ ...state, ...state.ended, between: true });
      waiting.push((latest = state));
      goOn();
    },
    nextRound: () => shown.between && goOn(true),
    skipToLatest() {
      waiting.splice(0, waiting.length - 1);
      goOn(true);
    },
  };
}
