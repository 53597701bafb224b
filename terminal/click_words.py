"""Click's own sentences, in the current language.

Click asks the process-wide gettext for them, which knows only compiled catalogues and the locale.
So its modules are handed ours. A sentence that is not listed here stays English.
"""

from __future__ import annotations

from click import core, decorators, exceptions, formatting, parser, types

from handscan.present.language import translate
from handscan.scoring.messages import Message, Messages

N_ = Messages("click")

SENTENCES = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("Show this message and exit."),
    N_("default: {default}"),
    N_("required"),
    N_("Missing command."),
    N_("Missing argument"),
    N_("Missing option"),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("No such option: {name}"),
    N_("Did you mean {possibility}?"),
    N_("(Did you mean one of: {possibilities}?)"),
    N_("Got unexpected extra argument ({args})"),
    N_("Got unexpected extra arguments ({args})"),
    N_("Option {name!r} does not take a value."),
    N_("Option {name!r} requires an argument."),
    N_("Invalid value for {param_hint}: {message}"),
    N_("{value!r} is not one of {choices}."),
    N_("{value!r} is not a valid {number_type}."),
    N_("{value} is not in the range {range}."),
    N_("file"),
    N_("directory"),
    N_("path"),
    N_("{name} {filename!r} does not exist."),
    N_("{name} {filename!r} is a file."),
    N_("{name} {filename!r} is a directory."),
    N_("{name} {filename!r} is not readable."),
)
"""Listed so that the catalogues are checked against them."""


def translate_click() -> None:
    for module in (core, decorators, exceptions, formatting, parser, types):
        vars(module).update(_=_gettext, ngettext=_ngettext)


def _gettext(sentence: str) -> str:
    return translate(Message(N_.domain, sentence))


def _ngettext(one: str, many: str, count: int) -> str:
    return _gettext(one if count == 1 else many)
