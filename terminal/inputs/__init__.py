"""What the commands are given: the games' flags, photos, and files of questions."""
