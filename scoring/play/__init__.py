"""Matches of the games that can be played: the referee, what a seat sees, the computer player.

>>> match = Match.deal(Setup.of("cinquillo", players=3), seed=7)
>>> while match.turn is not None:
...     match = match.play(hint(match.view(match.turn)))
>>> Match.replay(match.setup, 7, match.moves) == match
True
"""

from handscan.scoring.play.computer import computer_move, hint, hint_reason
from handscan.scoring.play.match import Match
from handscan.scoring.play.moves import Event, Move
from handscan.scoring.play.setup import Setup, playable_games, seat_counts
from handscan.scoring.play.shuffle import new_seed
from handscan.scoring.play.view import Fact, Layout, View, Zone

__all__ = [
    "Event",
    "Fact",
    "Layout",
    "Match",
    "Move",
    "Setup",
    "View",
    "Zone",
    "computer_move",
    "hint",
    "hint_reason",
    "new_seed",
    "playable_games",
    "seat_counts",
]
