"""A stored match, read as a tally."""

from collections.abc import Sequence

from handscan.matches.errors import DamagedTallyError
from handscan.matches.tallies.settings import stored_settings
from handscan.scoring.log import LogEntry, LogHead
from handscan.scoring.messages import Messages
from handscan.scoring.tally.replay import (
    Action,
    DamagedLogError,
    Line,
    Tally,
    tally_after,
    written_line,
)

__all__ = ["Action", "Line", "Tally", "replay", "written_line"]

N_ = Messages("service")


def replay(match: LogHead, events: Sequence[LogEntry]) -> Tally:
    try:
        return tally_after(match, stored_settings(match), events)
    except DamagedLogError as error:
        message = N_("entry {id} of this tally is damaged; remove or correct it", id=error.seq)
        raise DamagedTallyError(message) from error
