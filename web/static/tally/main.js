// Score keeping: /tally begins a match, and /tally/ID shows one.

import { shownId } from "../common/addresses.js";
import { loadGames } from "../common/cards.js";
import { startPage } from "../common/frame.js";
import { showBoard } from "./board.js";
import { flush } from "./outbox.js";
import { showSetup } from "./setup.js";

startPage("/tally", async (main) => {
  const games = await loadGames();
  const rulesOf = (tally) => games.find(({ name }) => name === tally.game).rule_sets.find(({ name }) => name === tally.rules);
  flush();
  await (shownId() ? showBoard(main, rulesOf, shownId()) : showSetup(main, games.filter((game) => game.rule_sets[0].tally), rulesOf));
});
