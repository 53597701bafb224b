"""The score keeper of each rule set."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.matches.tallies.keeper import Keeper, Settings, Step
from handscan.matches.tallies.piles import PilesKeeper
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.game import Json, RuleSet
from handscan.scoring.games.cinquillo import rules as cinquillo
from handscan.scoring.games.escova import rules as escova
from handscan.scoring.games.pife import rules as pife
from handscan.scoring.games.red7 import rules as red7
from handscan.scoring.games.truco import bets
from handscan.scoring.games.truco import rules as truco
from handscan.scoring.messages import Messages

N_ = Messages("service")

_POINTS = range(1, 100)


def keeper_for(rules: RuleSet) -> Keeper:
    """A rule set that has no points or lives of its own counts wins."""
    sides = rules.players
    match rules:
        case truco.Rules():
            return _Truco(
                form="matchsticks", sides=(2,), targets=truco.TARGETS, target=truco.DEFAULT_TARGET
            )
        case escova.Rules():
            targets = tuple(each.target for each in escova.RULE_SETS.values())
            return PilesKeeper(
                form="piles",
                sides=sides,
                targets=targets,
                any_target=True,
                target=rules.target,
                rules=rules,
            )
        case cinquillo.Rules(has_points=True):
            return _CinquilloOro(form="ace", sides=sides)
        case pife.Rules(has_lives=True):
            return _Cacheta(form="lives", sides=sides, start=pife.STARTING_LIVES)
        case red7.Rules(draws=True):
            return _AdvancedRed7(form="points", sides=sides)
    return _Wins(form="wins", sides=sides, targets=(None, 3, 5), any_target=True)


def _side(settings: Settings, fields: Fields, name: str = "side") -> int:
    return fields.number(name, range(len(settings.names)))


def _race(settings: Settings, scores: Sequence[int], side: int, points: int) -> Step:
    """One side scores, and wins if that takes it to the target."""
    after = tuple(score + points * (each == side) for each, score in enumerate(scores))
    winner = None if settings.target is None else truco.match_winner(after, settings.target)
    line = N_("{name} +{points}", name=settings.names[side], points=points)
    return Step(after, () if winner is None else (winner,), (line,))


@dataclass(frozen=True, kw_only=True)
class _Wins(Keeper):
    def read(self, settings: Settings, fields: Fields) -> Json:
        return {"side": _side(settings, fields)}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        return _race(settings, scores, entries[-1]["side"], 1)


@dataclass(frozen=True, kw_only=True)
class _Points(Keeper):
    def read(self, settings: Settings, fields: Fields) -> Json:
        return {"side": _side(settings, fields), "points": fields.number("points", _POINTS)}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        return _race(settings, scores, entries[-1]["side"], entries[-1]["points"])


@dataclass(frozen=True, kw_only=True)
class _Truco(_Points):
    def stake(self, settings: Settings, scores: Sequence[int], entries: int) -> int:
        assert settings.target is not None
        return bets.settle(["falta-envido"], True, scores, settings.target).points


@dataclass(frozen=True, kw_only=True)
class _AdvancedRed7(_Points):
    def default_target(self, sides: int) -> int:
        return red7.TARGETS[sides]


@dataclass(frozen=True, kw_only=True)
class _CinquilloOro(Keeper):
    def stake(self, settings: Settings, scores: Sequence[int], entries: int) -> int:
        return cinquillo.ace_pot(entries + 1)

    def read(self, settings: Settings, fields: Fields) -> Json:
        ace = _side(settings, fields, "ace") if fields.has("ace") else None
        return {"side": _side(settings, fields), "ace": ace}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        rounds = [cinquillo.Round(entry["side"], entry["ace"]) for entry in entries]
        standing = cinquillo.score_match(len(scores), rounds)
        (out, ace), names = rounds[-1], settings.names
        points = cinquillo.GOING_OUT_POINTS
        lines = [N_("{name} +{points}: went out", name=names[out], points=points)]
        if ace is not None:
            points = cinquillo.ace_pot(len(rounds))
            lines.append(N_("{name} +{points}: the ace of coins", name=names[ace], points=points))
        return Step(standing.scores, standing.winners, tuple(lines))


@dataclass(frozen=True, kw_only=True)
class _Cacheta(Keeper):
    def read(self, settings: Settings, fields: Fields) -> Json:
        melded = fields.number("melded", tuple(pife.LIVES_LOST))
        return {"side": _side(settings, fields), "melded": melded}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        side, melded = entries[-1]["side"], entries[-1]["melded"]
        name = settings.names[side]
        if not scores[side]:
            message = N_("{name} would go out with no lives left", name=name)
            raise Refusal(Cause.ILLEGAL_MOVE, message)
        lives, winner = pife.lose_lives(scores, side, melded)
        line = N_(
            "{name} went out with {melded}: the others −{lives}",
            name=name,
            melded=melded,
            lives=pife.LIVES_LOST[melded],
        )
        return Step(lives, () if winner is None else (winner,), (line,))
