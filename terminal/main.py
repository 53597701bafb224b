"""The command line: picks the language and the command, and turns errors into one line."""

from __future__ import annotations

import io
import os
import sys
import warnings
from collections.abc import Sequence

import click

from handscan.present.language import LANGUAGES, Catalogue, set_language, translate
from handscan.scoring.messages import Message
from handscan.terminal.click_words import translate_click
from handscan.terminal.commands import COMMANDS, load_command
from handscan.terminal.errors import BAD_USAGE, SPELLED_OUT, Failure, complain

_ = Catalogue("terminal")

INTERRUPTED = 130
PIPE_CLOSED = 141


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    warnings.filterwarnings("ignore", module=r"PIL\.")  # remarks on a file's metadata
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=SPELLED_OUT)
    translate_click()
    try:
        status = _status_of(list(arguments))
        sys.stdout.flush()
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        if error.filename is None and sys.stdout is sys.__stdout__:
            _discard_output()
        return BAD_USAGE
    finally:
        set_language(None)
    return status


def _status_of(arguments: list[str]) -> int:
    try:
        _dispatch(_without_language(arguments))
    except click.exceptions.Exit as end:
        return end.exit_code
    except click.ClickException as error:
        _report(error)
        return error.exit_code
    except MemoryError:
        complain(_("there is not enough memory; close other programs, and try again"))
        return BAD_USAGE
    except SystemExit as end:
        if not isinstance(end.code, int | None):
            raise
        return end.code or 0
    except ValueError as error:
        # The project's refusals carry a translatable message; any other error is a fault.
        if not isinstance(message := getattr(error, "message", None), Message):
            raise
        complain(translate(message))
        return BAD_USAGE
    return 0


def _report(error: click.ClickException) -> None:
    """Click would print what the user typed as it stands, escape codes and all."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
    elif isinstance(error, click.UsageError) and error.ctx:
        fault = error.format_message().removesuffix(".")
        complain(_("{fault}; see {command} --help", fault=fault, command=error.ctx.command_path))
    else:
        complain(error.format_message())


def _dispatch(arguments: list[str]) -> None:
    name, title = "scan", "handscan"
    if arguments and arguments[0] in (*COMMANDS, "scan"):
        name = arguments.pop(0)
        title = f"handscan {name}"
    command = load_command(name)
    with command.make_context(title, arguments, help_option_names=["-h", "--help"]) as context:
        command.invoke(context)


def _without_language(arguments: list[str]) -> list[str]:
    """Apply ``--lang``, wherever it stands, and return the other arguments."""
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
