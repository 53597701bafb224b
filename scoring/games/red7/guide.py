"""How Red7 is played, in a few lines for someone at the table."""

from __future__ import annotations

from collections.abc import Iterator

from handscan.scoring.games.red7.rules import RULE_NAMES, RULE_SETS, TARGETS
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.play import Setup

N_ = Messages("guide")


def guide(setup: Setup) -> Iterator[Message]:
    rules = RULE_SETS[setup.rules]
    yield N_("Play a card to your palette, discard one to the canvas, or do both.")
    yield N_("You must then lead under the rule of the top discard's colour, or you are out.")
    yield N_("The rules: {rules}.", rules=listed(RULE_NAMES.values()))
    yield N_("A tie goes to the highest card that counts: by number, then by colour in that order.")
    if rules.empty_hand_wins:
        yield N_("A discard must change the rule. Emptying your hand wins at once.")
    else:
        yield N_("A turn without cards puts you out. The last player left wins.")
    if rules.draws:
        yield N_("Discard a number greater than your palette's size, and you draw a card.")
        yield N_("The winner of a round scores the numbers of the cards that lead.")
        yield N_("The match is to {points} points.", points=TARGETS[setup.players])
