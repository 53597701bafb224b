"""Moved to `cards`."""

from handscan.scoring.cards import FAMILIES, Family

__all__ = ["FAMILIES", "Family"]
