"""One module for each command, with a Click ``command``."""

import importlib

import click

COMMANDS = ("score", "deal", "synth", "verify", "deck", "view", "serve", "app", "play")
"""Each is a module here, imported only when it is called. The default is ``scan``."""


def load_command(name: str) -> click.Command:
    command: click.Command = importlib.import_module(f"{__name__}.{name}").command
    return command
