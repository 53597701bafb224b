"""Which matches of a store are tallies."""

from handscan.matches.errors import UnknownMatchError
from handscan.scoring.keeper import Settings
from handscan.scoring.log import LogHead
from handscan.scoring.tally.settings import (
    MOST_TARGET,
    NAME_LENGTH,
    VERSION,
    choose_settings,
    from_stored,
    to_stored,
)

__all__ = [
    "KIND",
    "MOST_TARGET",
    "NAME_LENGTH",
    "VERSION",
    "choose_settings",
    "stored_settings",
    "to_stored",
]

KIND = "tally"


def stored_settings(match: LogHead) -> Settings:
    if match.kind != KIND:
        raise UnknownMatchError
    return from_stored(match.settings)
