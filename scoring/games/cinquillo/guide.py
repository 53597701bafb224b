"""How Cinquillo is played, in a few lines for someone at the table."""

from __future__ import annotations

from collections.abc import Iterator

from handscan.scoring.games.cinquillo.rules import ACE_OF_COINS, RULE_SETS
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Setup

N_ = Messages("guide")


def guide(setup: Setup) -> Iterator[Message]:
    rules = RULE_SETS[setup.rules]
    yield N_("Each suit has a row, which starts with its 5 and grows by one card at either end.")
    yield N_("Lay one card on your turn. You may pass only if you have none that fits.")
    if not rules.has_points:
        yield N_("{card} opens the game, and the 10 follows the 7.", card=rules.opening_card)
        yield N_("The first player with no cards left wins.")
        return
    yield N_("The first player with no cards left earns 4 points, and ends the round.")
    yield N_(
        "Laying {card} earns 2 points in the first round, 4 in the second, and so on.",
        card=ACE_OF_COINS,
    )
    yield N_("The round in which it is laid is the last, and the highest score wins.")
