"""Where release 0.1 had these names."""

from handscan.scoring.tally.settings import keeper_for

__all__ = ["keeper_for"]
