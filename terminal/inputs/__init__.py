"""What the commands are given: the games' flags, photos, questions, and where to write."""
