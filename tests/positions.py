"""Matches in positions that a test spells out."""

from dataclasses import replace

import pytest

from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.notation import parse_cards
from handscan.scoring.play import Match, Move, Setup


def position(game, rules=None, players=None, options=None, **fields):
    """A dealt match with some of its state replaced. Text stands for cards; seat 0 is to move."""
    match = Match.deal(Setup.of(game, rules, players, **(options or {})), seed=1)

    def read(value):
        if isinstance(value, str):
            return parse_cards(value, match.setup.family)
        return tuple(map(read, value)) if isinstance(value, list) else value

    changes = {"turn": 0} | {name: read(value) for name, value in fields.items()}
    return replace(match, state=replace(match.state, **changes))


def move(match, text):
    kind, _, cards = text.partition(" ")
    return Move(kind, parse_cards(cards, match.setup.family))


def play(match, *moves):
    for text in moves:
        match = match.play(move(match, text))
    return match


def written(one):
    return " ".join([one.kind, *map(str, one.cards)])


def legal(match):
    return {written(one) for one in match.legal_moves()}


def reason(match, text):
    with pytest.raises(Refusal) as refusal:
        play(match, text)
    assert refusal.value.cause is Cause.ILLEGAL_MOVE
    return str(refusal.value)


def facts(match, name):
    return [fact.value for fact in match.view(None).facts if fact.name == name]


def shown(match, name, seat=None):
    return " ".join(map(str, match.view(seat).cards(name, seat)))
