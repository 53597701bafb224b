"""Cards, their notation and the rules of each game. No I/O."""
