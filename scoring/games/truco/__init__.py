"""Truco: envido, flor, tricks and bets."""
