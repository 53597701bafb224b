"""Cards of decks that do not exist, printed from real designs, for the scenes to deal."""
