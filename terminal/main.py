"""The command line: picks the language and the command, and turns errors into one line."""

from __future__ import annotations

import io
import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from importlib import import_module

import click

from handscan.present.language import LANGUAGES, Catalogue, set_language, translate
from handscan.scoring.messages import Message
from handscan.terminal.click_words import translate_click
from handscan.terminal.commands import COMMANDS
from handscan.terminal.errors import BAD_USAGE, SPELLED_OUT, Failure, complain

_ = Catalogue("terminal")

INTERRUPTED = 130
PIPE_CLOSED = 141
_DEFAULT = "scan"


class Program(click.Group):
    """Imports a command when it is called, and scans where none is named."""

    def __init__(self, modules: Mapping[str, str] = COMMANDS) -> None:
        super().__init__("handscan", context_settings={"help_option_names": ["-h", "--help"]})
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in self._modules if name != _DEFAULT]

    def get_command(self, ctx: click.Context | None, cmd_name: str) -> click.Command:
        command: click.Command = import_module(self._modules[cmd_name]).command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = _without_language(args)
        named = args and args[0] in self._modules
        return super().parse_args(ctx, args if named else [_DEFAULT, *args])

    def invoke(self, ctx: click.Context) -> None:
        """Click would end both of these with status 1, which here means an unsure photo."""
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except (KeyboardInterrupt, click.Abort):
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            _discard_output()
            ctx.exit(PIPE_CLOSED)


def run(arguments: Sequence[str] | None, modules: Mapping[str, str] = COMMANDS) -> int:
    """Run one command line, by default the process's, and return its exit status."""
    warnings.filterwarnings("ignore", module=r"PIL\.")  # remarks on a file's metadata
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=SPELLED_OUT)
    translate_click()
    try:
        return Program(modules).main(arguments, "handscan", standalone_mode=False) or 0
    except SystemExit as end:
        if not isinstance(end.code, int | None):
            raise
        return end.code or 0
    except click.Abort:
        return INTERRUPTED
    except click.ClickException as error:
        _report(error)
        return error.exit_code
    except MemoryError:
        complain(_("there is not enough memory; close other programs, and try again"))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        if error.filename is None and sys.stdout is sys.__stdout__:
            _discard_output()
    except ValueError as error:
        # The project's refusals carry a translatable message; any other error is a fault.
        if not isinstance(message := getattr(error, "message", None), Message):
            raise
        complain(translate(message))
    finally:
        set_language(None)
    return BAD_USAGE


def _report(error: click.ClickException) -> None:
    """Click would print what the user typed as it stands, escape codes and all."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
    elif isinstance(error, click.UsageError) and error.ctx:
        fault = error.format_message().removesuffix(".")
        complain(_("{fault}; see {command} --help", fault=fault, command=error.ctx.command_path))
    else:
        complain(error.format_message())


def _without_language(arguments: list[str]) -> list[str]:
    """Apply ``--lang``, wherever it stands, and return the other arguments.

    It is no Click option, since a command's help is translated as its module is imported.
    """
    others = []
    words = iter(arguments)
    for word in words:
        option, equals, tag = word.partition("=")
        if word == "--":
            others += [word, *words]
        elif option != "--lang":
            others.append(word)
        else:
            try:
                set_language(tag if equals else next(words, ""))
            except ValueError:
                choices = ", ".join(LANGUAGES)
                raise Failure(_("--lang takes one of {choices}", choices=choices)) from None
    return others


def _discard_output() -> None:
    """Python flushes standard output as it ends, and would report the same failure again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
