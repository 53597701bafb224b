"""Playing in a terminal, at one keyboard or at a server's table."""
