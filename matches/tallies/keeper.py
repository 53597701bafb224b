"""Where release 0.1 had these names."""

from handscan.scoring.keeper import Keeper, Settings, Step

__all__ = ["Keeper", "Settings", "Step"]
