"""The face reader: a network that names a card from whatever shows of it."""
