"""What a player tells in order to be advised. Each is a menu, which every front end can draw."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handscan.scoring.games.truco import bets
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.options import Input, InputKind
from handscan.scoring.rule_sets import Prompt

N_ = Messages("truco")

NAMES = ("mano", "calls", "mine", "theirs", "play_to", "led", "played", "sung")
MOST_SUNG = 39

NO_SENAS = Input(
    "no_senas",
    "--no-senas",
    InputKind.FLAG,
    N_("Without señas"),
    N_("Partners give each other no signs for their cards."),
    players=(4,),
    only="play",
)

_Choices = tuple[tuple[str, Message], ...]


def prompts(tantos: bool) -> tuple[Prompt, ...]:
    """The commonest questions, for a screen to offer at one tap."""
    labels = {"envido": N_("They called envido"), "truco": N_("They called truco")}
    return tuple(
        Prompt(label, (("mano", "rival"), ("calls", call)))
        for call, label in labels.items()
        if tantos or call == "truco"
    )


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
    calls += (
        ("truco,quiero", N_("I accepted their truco")),
        ("me:truco,quiero", N_("They accepted my truco")),
    )
    scores = _numbers(range(max(targets)))
    inputs: tuple[Input, ...] = (
        _menu(
            "mano",
            N_("Advice: who is mano?"),
            N_("Who plays first in this hand. Give it to be advised what to answer or call."),
            (("me", N_("I am")), ("rival", N_("The rival"))),
        ),
        _menu(
            "calls",
            N_("Calls so far"),
            N_(
                "For advice: the calls and answers in order. The last call is the rival's, "
                "unless “me” stands before it."
            ),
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
        Input(
            "played",
            "--played",
            InputKind.CARDS,
            N_("Cards played"),
            N_("For advice: every card played so far, yours and the rival's, in order."),
        ),
    )
    if tantos:
        told = N_("For advice: the envido that the rival sang, if any.")
        values = [n for n in range(MOST_SUNG + 1) if not 7 < n < 20]
        inputs += (_menu("sung", N_("Rival's envido"), told, _numbers(values)),)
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
