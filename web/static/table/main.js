// Playing: /table opens a table, and /table/ID is one.

import { shownId } from "../common/addresses.js";
import { loadGames } from "../common/cards.js";
import { startPage } from "../common/frame.js";
import { loadWords } from "../common/words.js";
import { showSetup } from "./setup.js";
import { showTable } from "./table.js";

startPage("/table", async (main) => {
  const [games] = await Promise.all([loadGames(), loadWords("/page/table-words")]);
  const id = shownId();
  await (id ? showTable(main, id) : showSetup(main, games));
});
