"""Tables: matches that people play on a page or in a terminal, with a `Room` as referee."""
