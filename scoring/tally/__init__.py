"""Score keeping for games played with real cards. Where the log is stored is not its concern."""
