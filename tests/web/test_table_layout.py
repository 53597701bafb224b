"""The fullest positions of every game and number of seats, on the smallest phones."""

from datetime import UTC, datetime
from itertools import islice, pairwise

import pytest

from benchmark.sections._audit import RULE_SETS, random_match
from handscan.api.requests.table_states import state_in_words
from handscan.matches.played import StoredGame
from handscan.matches.table import Seat, Table, digest_of
from handscan.scoring.play import Setup, playable_games, seat_counts
from tests.service.tabling import SECRETS

pytestmark = pytest.mark.slow

NOW = datetime.now(UTC)

SHOW = """async (states) => {
  const { makeBoard } = await import("/static/table/board.js");
  const board = makeBoard({ otherSeats: () => [], pace: { latest: () => states[0] } });
  document.body.classList.add("playing");
  document.querySelector("main").replaceChildren(board.element);
  const faults = new Set();

  function check(when) {
    const { scrollHeight, clientHeight } = board.element;
    if (scrollHeight > clientHeight) faults.add(`${when}: it scrolls`);
    const kinds = ".face:not(.gap), .latest li, .choices button, .fact";
    const parts = [...board.element.querySelectorAll(kinds)];
    const boxes = parts.map((part) => part.getBoundingClientRect());
    boxes.forEach((a, index) => {
      const name = `${when}: ${parts[index].dataset.card ?? parts[index].textContent}`;
      const hit = document.elementFromPoint(a.x + a.width / 2, a.y + a.height / 3);
      const overlaps = (b) => Math.min(a.right, b.right) - Math.max(a.x, b.x) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.y, b.y) > 1;
      if (a.x < 0 || a.right > innerWidth || a.bottom > innerHeight) faults.add(`${name} is cut`);
      else if (!parts[index].contains(hit) || boxes.slice(0, index).some(overlaps)) {
        faults.add(`${name} is covered`);
      }
      if (parts[index].matches("button") && Math.min(a.width, a.height) < 28) {
        faults.add(`${name} is too small to tap`);
      }
    });
  }

  for (const state of states) {
    const { step, moves, zones } = state.view;
    board.update({ ...state, view: { ...state.view, step: -1 } });
    board.update(state);
    check(step);
    const held = () => [...board.element.querySelectorAll(".own button")];
    for (const index of held().keys()) {
      held()[index].click();
      const code = held()[index].dataset.card;
      const its = moves.filter((move) => move.cards.includes(code)).length;
      const count = (selector) => board.element.querySelectorAll(selector).length;
      const mayBeMany = zones.some(({ name }) => name === "table") && count(".all");
      if (count(".move") !== its && !mayBeMany) faults.add(`${step}: ${code} lacks moves`);
      check(`${step} with ${code}`);
      held()[index].click();
    }
    board.element.querySelector(".choices .row button")?.click();
    check(`${step} with its hint`);
  }
  return [...faults];
}"""


def fullest(setup, seed=3):
    """Of a random match: each position that has the most of something, and the one before."""

    def showing(match, wanted):
        return sum(len(zone.cards) for zone in match.view(match.turn).zones if wanted(zone))

    positions = list(islice(random_match(setup, seed), 330))
    measures = (
        lambda _, match: showing(match, lambda zone: zone.seat is None and zone.layout != "stack"),
        lambda _, match: showing(match, lambda zone: zone.layout == "row"),
        lambda _, match: len(match.legal_moves()),
        lambda last, match: (match.events[-1].serial - last.events[-1].serial) * (not match.ended),
        lambda last, match: (match.events[-1].serial - last.events[-1].serial) * bool(match.ended),
        lambda _, match: len(match.moves),
    )
    found = (max(pairwise(positions), key=lambda pair: measure(*pair)) for measure in measures)
    return {len(match.moves): (last, match) for last, match in found}


def states_of(setup, language):
    numbers = range(setup.players)
    seats = tuple(Seat(f"Maximiliano {n + 1}", digest_of(SECRETS[n])) for n in numbers)
    for _step, (last, match) in sorted(fullest(setup).items()):
        game, news_from = StoredGame("", match, (), ()), last.events[-1].serial + 1
        table = Table(game, seats, NOW, NOW, (None,) * len(seats), seats, news_from=news_from)
        state = state_in_words(table, SECRETS[match.turn or 0], language, NOW)
        yield state | state["ended"] | {"between": True} if state["ended"] else state


def setups_of(game):
    for rules in (rules for name, rules in RULE_SETS if name == game):
        yield from (Setup.of(game, rules, players) for players in seat_counts(game, rules))
    if game == "escova":
        yield Setup.of(game, "escoba", 4, pairs=True)


@pytest.mark.parametrize("game", playable_games())
def test_nothing_scrolls_and_no_card_move_or_latest_news_is_covered(server, phone, game):
    page, faults = phone("es"), {}  # the longest words
    page.goto(f"{server.url}/table")
    page.get_by_role("heading", name="Nueva mesa").wait_for()
    for setup in setups_of(game):
        states = list(states_of(setup, "es"))
        for width, height in (360, 640), (390, 720):
            page.set_viewport_size({"width": width, "height": height})
            if found := page.evaluate(SHOW, states):
                faults[setup.rules, setup.players, width] = found[:3]
    assert not faults, str(faults)
