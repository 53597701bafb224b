"""Plays a seeded random match and checks the referee's books against what happened."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from random import Random

from benchmark.sections import _truco_audit
from handscan.scoring.cards import Card
from handscan.scoring.games.escova.piles import score_piles
from handscan.scoring.games.escova.rules import RULE_SETS as ESCOVA_RULES
from handscan.scoring.games.pife.melds import is_meld
from handscan.scoring.play import Event, Match, Setup, hint, playable_games, seat_counts
from handscan.scoring.registry import GAMES

RULE_SETS = [(game, rules.name) for game in playable_games() for rules in GAMES[game].rule_sets]
MOST_MOVES = 20_000

# Chance alone takes thousands of moves to meld a Pife hand. So a match opens at random, for long
# enough to go through the stock, and then the computer player makes most of the moves.
PIFE_RANDOM_OPENING = 200
PIFE_RANDOM_SHARE = 0.1

# Even chances seldom take a hand of Truco to its last trick, so half of its matches have these.
TRUCO_WEIGHTS = {"play": 4, "quiero": 3, "flor": 9, "mazo": 0.3, "falta-envido": 0.1}


class Unsound(Exception):
    """The referee has made a mistake."""


def varied_setup(game: str, rules: str, seed: int) -> Setup:
    """Successive seeds go through every size of table, with options by chance."""
    counts, chance = seat_counts(game, rules), Random(seed)
    players = counts[seed % len(counts)]
    if game == "truco" and rules not in ("paulista", "mineiro"):
        no_flor = chance.random() < 0.25
        return Setup.of(game, rules, players, target=chance.choice((15, 30)), no_flor=no_flor)
    if game != "escova":
        return Setup.of(game, rules, players)
    return Setup.of(
        game,
        rules,
        players,
        family=chance.choice(ESCOVA_RULES[rules].families),
        pairs=players == 4 and chance.random() < 0.5,
        sevens=rules != "escova" and chance.random() < 0.5,
    )


def random_match(setup: Setup, seed: int) -> Iterator[Match]:
    """Every position of a match, from the deal to the end."""
    match, chance = Match.deal(setup, seed), Random(seed)
    while match.turn is not None:
        yield match
        require(len(match.moves) < MOST_MOVES, "the match does not end")
        guided = setup.game == "pife" and len(match.moves) >= PIFE_RANDOM_OPENING
        if guided and chance.random() >= PIFE_RANDOM_SHARE:
            match = match.play(hint(match.view(match.turn)))
        elif setup.game == "truco" and seed // 2 % 2:
            weights = [TRUCO_WEIGHTS.get(move.kind, 1) for move in match.legal_moves()]
            match = match.play(chance.choices(match.legal_moves(), weights)[0])
        else:
            match = match.play(chance.choice(match.legal_moves()))
    yield match


def audit(positions: Iterable[Match]) -> None:
    """Raise `Unsound` if a card is lost, doubled or given away, or the points do not add up."""
    events: list[Event] = []
    pack: list[tuple[int, str]] = []
    for match in positions:
        pack = pack or _sorted(match.setup.pack)
        held = _sorted(card for place in match.state.places() for card in place.cards)
        require(held == pack, f"a card is lost or doubled after move {len(match.moves)}")
        if match.setup.game == "truco":
            leak = _truco_audit.leak(match)
            require(leak is None, f"after move {len(match.moves)}, {leak}")
        if unheard := match.events[-1].serial - len(events):
            events += match.events[-unheard:]
    rounds = [list(same) for _number, same in groupby(events, key=lambda event: event.round)]
    points, winners = _RECOUNTS[match.setup.game](match, rounds)
    shown = [fact.value for fact in match.view(None).facts if fact.name in ("score", "lives")]
    require(shown == points, f"the points are {shown}, but the play earned {points}")
    require(winners and list(match.winners) == winners, f"{match.winners} won, not {winners}")


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Unsound(fault)


def _sorted(cards: Iterable[Card]) -> list[tuple[int, str]]:
    return sorted([(card.rank, card.suit) for card in cards])


def _best(points: Sequence[int]) -> list[int]:
    return [seat for seat, each in enumerate(points) if each == max(points)]


def _of_kind(events: Iterable[Event], *kinds: str) -> list[tuple[int, tuple[Card, ...]]]:
    return [(e.seat, e.cards) for e in events if e.kind in kinds and e.seat is not None]


_Result = tuple[list[int], list[int]]  # each seat's points, if the rules have any; the winners


def _cinquillo(match: Match, rounds: list[list[Event]]) -> _Result:
    points = [0] * match.setup.players
    for number, events in enumerate(rounds, 1):
        laid = _of_kind(events, "lay")
        last = laid[-1][0]
        share = len(match.setup.pack[last :: match.setup.players])
        require(sum(seat == last for seat, _ in laid) == share, "a round ended too soon")
        if match.setup.rules == "classic-40":
            return [], [last]
        points[last] += 4
        aces = [seat for seat, (card,) in laid if str(card) == "1o"]
        require(bool(aces) == (number == len(rounds)), "the ace's round is not the last")
        for seat in aces:
            points[seat] += 2 * number
    return points, _best(points)


def _escova(match: Match, rounds: list[list[Event]]) -> _Result:
    setup, options = match.setup, match.setup.options
    sides = 2 if options["pairs"] else setup.players
    totals = [0] * sides
    for events in rounds:
        require(max(totals) < int(options["target"]) or len(_best(totals)) > 1, "played on")
        piles: list[list[Card]] = [[] for _ in range(sides)]
        for seat, cards in _of_kind(events, "capture", "opening", "leftovers"):
            piles[seat % sides] += cards
        sweeps = [0] * sides
        for event in events:
            if event.kind in ("capture", "opening"):
                sweeps[(event.seat or 0) % sides] += event.value or 0
        require(sum(map(len, piles)) == 40, "a round's piles do not hold the pack")
        earned = score_piles(piles, sweeps, ESCOVA_RULES[setup.rules], bool(options["sevens"]))
        totals = [total + more for total, more in zip(totals, earned.points, strict=True)]
    require(max(totals) >= int(options["target"]) and len(_best(totals)) == 1, "ended too soon")
    points = [totals[seat % sides] for seat in range(setup.players)]
    return points, _best(points)


def _pife(match: Match, rounds: list[list[Event]]) -> _Result:
    lives = [10] * match.setup.players
    for events in rounds:
        melds = _of_kind(events, "meld")
        winner, melded = melds[0][0], sum(len(cards) for _, cards in melds)
        require(melded >= 9 and lives[winner], "someone went out who could not")
        if match.setup.rules != "cacheta":
            require(all(is_meld(cards) for _, cards in melds), "a false meld was laid down")
            return [], [winner]
        lives = [n if s == winner else max(n - (melded - 8), 0) for s, n in enumerate(lives)]
    require(sum(map(bool, lives)) == 1, "ended with several players alive")
    return lives, _best(lives)


def _red7(match: Match, rounds: list[list[Event]]) -> _Result:
    seats = range(match.setup.players)
    points: Counter[int] = Counter()
    for events in rounds:
        out = [seat for seat, _ in _of_kind(events, "give-up", "no-cards")]
        emptied = [seat for seat, _ in _of_kind(events, "emptied")]
        left = emptied or [seat for seat in seats if seat not in out]
        require(len(left) == 1, "a round ended with several players in it")
        if match.setup.rules != "advanced":
            return [], left
        target = 50 - 5 * len(seats)
        require(max(points.values(), default=0) < target, "played on past the target")
        points[left[0]] += sum(card.rank for card in _of_kind(events, "round-won")[0][1])
    gone = sum(len(cards) for events in rounds for _, cards in _of_kind(events, "round-won"))
    require(max(points.values()) >= target or 49 - gone < 8 * len(seats), "ended too soon")
    totals = [points[seat] for seat in seats]
    return totals, _best(totals)


def _brisca(match: Match, rounds: list[list[Event]]) -> _Result:
    won, target = [0, 0], int(match.setup.options["target"])
    for events in rounds:
        require(max(won) < target, "played on past the target")
        totals = [0, 0]
        for seat, cards in _of_kind(events, "trick"):
            totals[seat % 2] += sum(
                {1: 11, 3: 10, 12: 4, 11: 3, 10: 2}.get(c.rank, 0) for c in cards
            )
        require(sum(totals) == 120, "a deal's tricks do not hold every point")
        won = [deals + (total > 60) for deals, total in zip(won, totals, strict=True)]
    require(max(won) == target, "ended too soon")
    points = [won[seat % 2] for seat in range(match.setup.players)]
    return points, _best(points)


_RECOUNTS = {
    "brisca": _brisca,
    "cinquillo": _cinquillo,
    "escova": _escova,
    "pife": _pife,
    "red7": _red7,
    "truco": _truco_audit.recount,
}
