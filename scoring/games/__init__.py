"""One subpackage for each game."""
