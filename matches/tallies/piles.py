"""Where release 0.1 had these names."""

from handscan.scoring.games.escova.keeper import PilesKeeper

__all__ = ["PilesKeeper"]
