"""Where release 0.1 had these names."""

from handscan.matches.played import (
    FORMAT_VERSION,
    LOCAL,
    MOVE,
    StoredGame,
    UnreadableGameError,
    caught_up,
    load_game,
    record_move,
    start_game,
)

__all__ = [
    "FORMAT_VERSION",
    "LOCAL",
    "MOVE",
    "StoredGame",
    "UnreadableGameError",
    "caught_up",
    "load_game",
    "record_move",
    "start_game",
]
