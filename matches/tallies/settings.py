"""Which matches of a store are tallies."""

from handscan.matches.errors import DamagedTallyError, UnknownMatchError
from handscan.scoring.errors import Refusal
from handscan.scoring.keeper import Settings
from handscan.scoring.log import LogHead
from handscan.scoring.messages import Messages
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

N_ = Messages("service")

KIND = "tally"

_DAMAGED = N_("the settings of this tally are damaged")


def stored_settings(match: LogHead) -> Settings:
    if match.kind != KIND:
        raise UnknownMatchError
    try:
        settings = from_stored(match.settings)
    except Refusal:  # written by a later handscan
        raise
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedTallyError(_DAMAGED) from error
    try:
        choose_settings(settings.game, settings.names, rules=settings.rules, **settings.options)
    except (AttributeError, TypeError, ValueError) as error:
        raise DamagedTallyError(_DAMAGED) from error
    return settings
