"""A stored match, read as a tally."""

from collections.abc import Sequence

from handscan.matches.tallies.settings import stored_settings
from handscan.scoring.log import LogEntry, LogHead
from handscan.scoring.tally.replay import Action, Line, Tally, tally_after, written_line

__all__ = ["Action", "Line", "Tally", "replay", "written_line"]


def replay(match: LogHead, events: Sequence[LogEntry]) -> Tally:
    return tally_after(match, stored_settings(match), events)
