"""What a player tells in order to be advised. Each is a menu, which every front end can draw."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handscan.scoring.games.truco import bets
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.options import Input, InputKind

N_ = Messages("truco")

NAMES = ("mano", "calls", "mine", "theirs", "play_to", "led")

_Choices = tuple[tuple[str, Message], ...]


def advice_inputs(raises: Sequence[str], targets: Sequence[int], tantos: bool) -> tuple[Input, ...]:
    openings = (*bets.ENVIDO_CALLS, "flor") if tantos else ()
    chains = [chain for call in openings for chain in _chains((call,))]
    chains += (tuple(raises[: count + 1]) for count in range(len(raises)))
    calls = tuple((",".join(it), listed([", ".join(it).replace("-", " ")])) for it in chains)
    if tantos:
        calls += tuple(
            (f"envido,quiero,{code}", N_("{calls}, after the envido", calls=label))
            for code, label in calls[-len(raises) :]
        )
        calls += (("envido,quiero", N_("none since the envido")),)
    scores = _numbers(range(max(targets)))
    inputs = (
        _menu(
            "mano",
            N_("Advice: who is mano?"),
            N_("Who plays first in this hand. Give it to be advised what to answer or call."),
            (("me", N_("I am")), ("rival", N_("The rival"))),
        ),
        _menu(
            "calls",
            N_("Calls so far"),
            N_("For advice: the calls and answers in order. The last call is the rival's."),
            calls,
        ),
        _menu("mine", N_("My score"), N_("For advice: your points."), scores),
        _menu("theirs", N_("Rival's score"), N_("For advice: the rival's points."), scores),
        _menu(
            "play_to",
            N_("Play to"),
            N_("For advice: the score that wins the match; by default 30."),
            _numbers(targets),
        ),
        Input(
            "led",
            "--led",
            InputKind.CARD,
            N_("The card led"),
            N_("For advice: the card that the mano has led, if any."),
        ),
    )
    mano, *others = (one for one in inputs if len(one.choices) != 1)
    return mano, *(replace(one, needs=mano.name) for one in others)


def _menu(name: str, label: Message, help_: Message, choices: _Choices) -> Input:
    flag = f"--{name.replace('_', '-')}"
    return Input(name, flag, InputKind.CHOICE, label, help_, choices=choices)


def _numbers(numbers: Sequence[int]) -> _Choices:
    return tuple((str(number), listed([number])) for number in numbers)


def _chains(calls: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    yield calls
    for call in bets.raises(calls):
        yield from _chains((*calls, call))
