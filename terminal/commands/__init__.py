"""One module for each command, with a Click ``command``. The default is ``scan``."""

COMMANDS = {
    name: f"{__name__}.{name}"
    for name in ("scan", "score", "deal", "synth", "label", "verify", "deck", "play")
}
"""Each command's module, which is imported only when the command is called."""
