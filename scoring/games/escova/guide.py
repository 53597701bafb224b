"""How Escova is played, in a few lines for someone at the table."""

from __future__ import annotations

from collections.abc import Iterator

from handscan.scoring.games.escova.rules import RULE_SETS, count
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Setup

N_ = Messages("guide")


def guide(setup: Setup) -> Iterator[Message]:
    rules = RULE_SETS[setup.rules]
    if rules.matches_count:
        yield N_("Your card takes a table card of its own count, or else cards that add up to it.")
    else:
        yield N_("Your card takes table cards that add up to 15 with it.")
    ranks = {count(card): str(card)[:-1] for card in setup.pack}
    yield N_(
        "The {eight} counts 8, the {nine} counts 9, and the {ten} counts 10.",
        eight=ranks[8],
        nine=ranks[9],
        ten=ranks[10],
    )
    if rules.must_capture:
        yield N_("You may discard only if no card of yours can capture.")
    else:
        yield N_("You may discard any card that cannot capture.")
    yield N_("Taking the whole table is a sweep. The last to capture gets what is left at the end.")
    yield N_("Each sweep earns a point, as do most cards, most coins and the seven of coins.")
    if not rules.has_setenta:
        yield N_("The coins earn 2 points if you take all ten.")
    elif setup.options["sevens"]:
        yield N_("Most sevens earn a point too.")
    else:
        yield N_("So does the best set of one card of each suit: 7s are best, then 6s, then aces.")
    yield N_("The match is to {points} points.", points=setup.options["target"])
