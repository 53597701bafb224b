"""Deck art and labelled photo folders."""
