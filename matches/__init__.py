"""The stored log of a match or a tally."""
