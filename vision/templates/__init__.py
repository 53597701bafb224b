"""The template reader: names the cards of decks whose art is known."""

from handscan.vision.templates.reader import match_cards

__all__ = ["match_cards"]
