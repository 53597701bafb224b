"""The commands and terminal play."""
