"""Batches for the networks, cut from stored scenes and spoilt afresh each time."""
