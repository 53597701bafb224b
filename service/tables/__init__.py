"""Tables: matches that people play on a page or in a terminal, with a `Room` as referee.

`room`, `answers` and `words` need no web framework, database or thread, so a browser can run them
over its own `LogStore`. `served`, `routes`, `schemas` and `page` put them on a server.
"""
