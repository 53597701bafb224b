// Score keeping: /tally begins a match, and /tally/ID shows one.

import { loadGames } from "../common/cards.js";
import { startPage } from "../common/frame.js";
import { showBoard } from "./board.js";
import { showSetup } from "./setup.js";

startPage("/tally", async (main) => {
  const games = await loadGames();
  const id = location.pathname.split("/")[2];
  await (id ? showBoard(main, games, id) : showSetup(main, games));
});
