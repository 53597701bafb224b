"""Score keeping for games played with real cards, on the stored log."""
