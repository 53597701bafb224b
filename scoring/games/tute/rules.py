"""The rule sets of Tute and Guiñote, and who wins a deal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from handscan.scoring.messages import Messages, listed
from handscan.scoring.options import PILES, Input, InputKind, target
from handscan.scoring.tricks.rules import TrickRules

N_ = Messages("rules")

LAST = Input(
    "last",
    "--last",
    InputKind.CHOICE,
    N_("Last trick"),
    N_("Who took the last trick: me for the first pile, or rival."),
    choices=(("me", N_("This pile")), ("rival", N_("The other side"))),
)
_SUNG = ("20", "40", "20,20", "40,20", "20,20,20", "40,20,20", "40,20,20,20")
CANTES = Input(
    "cantes",
    "--cantes",
    InputKind.CHOICE,
    N_("Cantes"),
    N_("What the first pile's side sang: 40,20."),
    choices=tuple((sung, listed(sung.split(","), " + ")) for sung in _SUNG),
)
RIVAL_CANTES = replace(
    CANTES,
    name="rival_cantes",
    flag="--rival-cantes",
    label=N_("The other side's cantes"),
    help=N_("What the other side sang."),
)

TUTE = TrickRules(
    name="tute",
    inputs=(PILES, LAST, CANTES, RIVAL_CANTES),
    options=(target(3, 1, 5),),
    last_trick=10,
    has_cantes=True,
)
GUINOTE = replace(
    TUTE, name="guinote", own_name=listed(["Guiñote"]), ranking=(1, 3, 12, 10, 11, 7, 6, 5, 4, 2)
)


def deal_winner(totals: Sequence[int], last: int) -> int:
    """The side with more points. A tie goes to the side with the `last` trick."""
    return last if totals[0] == totals[1] else totals.index(max(totals))
