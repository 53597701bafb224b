"""Tallies in the store. `handscan.scoring.tally` does the counting."""
