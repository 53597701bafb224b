"""How Pife is played, in a few lines for someone at the table."""

from __future__ import annotations

from collections.abc import Iterator

from handscan.scoring.games.pife.rules import RULE_SETS
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Setup

N_ = Messages("guide")


def guide(setup: Setup) -> Iterator[Message]:
    rules = RULE_SETS[setup.rules]
    yield N_("Draw from the stock or take the top discard; then discard a card.")
    yield N_("A set is three or more cards of one rank, of at least three different suits.")
    yield N_("A run is three or more cards of one suit in a row. The ace is low or high.")
    yield N_("After drawing, go out if nine or all ten of your cards are in sets and runs.")
    if rules.claims_out_of_turn:
        yield N_("Anyone may claim a fresh discard out of turn, to go out with it.")
    if rules.has_vira:
        yield N_("The card after the vira, in its suit, is wild: one for each set or run.")
    if rules.has_lives:
        yield N_("When a player goes out, the others lose a life, or two if it was with ten cards.")
        yield N_("The last player with lives wins.")
    else:
        yield N_("The first player to go out wins.")
