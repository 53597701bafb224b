"""How Brisca is played, in a few lines for someone at the table."""

from __future__ import annotations

from collections.abc import Iterator

from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Setup

N_ = Messages("guide")


def guide(setup: Setup) -> Iterator[Message]:
    yield N_("Play any card. The best trump takes the trick, or else the best of the suit led.")
    yield N_("From the strongest: 1, 3, 12, 11, 10, 7, 6, 5, 4, 2.")
    yield N_("The 1 counts 11, the 3 counts 10, the 12 counts 4, the 11 counts 3, the 10 counts 2.")
    yield N_("Whoever takes the trick draws first, and leads. The turned-up card is drawn last.")
    yield N_(
        "More than 60 points win a deal. Deals to win: {number}.", number=setup.options["target"]
    )
