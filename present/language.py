"""English, Spanish and Portuguese: which one is wanted, and the catalogues that supply it.

A catalogue is ``locales/<language>/<domain>.po``. It is read as it is, on first use, so there is
nothing to compile and English reads no file at all. A dialect's catalogue holds only the sentences
that differ from its language's.
"""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

from handscan.scoring.card_names import in_sentence
from handscan.scoring.cards import Card
from handscan.scoring.messages import Message, Messages

if TYPE_CHECKING:
    from gettext import NullTranslations

LANGUAGES = ("en", "es", "pt")
DIALECTS = {"es_ar": "es_AR", "es_uy": "es_AR"}
"""By locale, the folder of its catalogues. The River Plate says *vos*."""

_in_context: ContextVar[str | None] = ContextVar("language", default=None)
_in_process: str | None = None


def best_dialect(tags: Iterable[str]) -> str:
    """The first of `tags` (``pt_BR.UTF-8``, ``es-AR``) that handscan speaks, or English."""
    return next(filter(None, map(_spoken, tags)), "en")


def best_language(tags: Iterable[str]) -> str:
    """The language of `best_dialect`: one of `LANGUAGES`."""
    return best_dialect(tags)[:2]


def current_dialect() -> str:
    """That of `using_language`, else of `set_language`, else of the user's locale."""
    return _in_context.get() or _in_process or best_dialect(_locale_tags())


def current_language() -> str:
    """The language of `current_dialect`: one of `LANGUAGES`."""
    return current_dialect()[:2]


def chosen_language() -> str | None:
    """What `set_language` was given, if anything."""
    return _in_process


def set_language(language: str | None) -> None:
    """Choose the language of the whole process. None returns to the locale's.

    The locale's own language, named without a country, keeps the locale's dialect.
    """
    global _in_process
    if language in LANGUAGES and best_language(_locale_tags()) == language:
        language = best_dialect(_locale_tags())
    _in_process = None if language is None else _checked(language)


@contextmanager
def using_language(language: str | None) -> Iterator[None]:
    """Choose the language of this thread or task alone, for a block. None changes nothing."""
    token = _in_context.set(_in_context.get() if language is None else _checked(language))
    try:
        yield
    finally:
        _in_context.reset(token)


def translate(
    message: Message, language: str | None = None, *, show_card: Callable[[Card], str] | None = None
) -> str:
    """Put a message into words, in `language` or else the current one.

    Its cards are given by name or suit sign, unless `show_card` writes them.
    """
    spoken = current_dialect() if language is None else _checked(language)

    def choose(part: Message) -> str:
        if spoken == "en" or not part.domain:
            return part.english_template()
        translations = _translations(part.domain, spoken)
        if part.plural is None:
            return translations.gettext(part.template)
        return translations.ngettext(part.template, part.plural, part.count)

    def write(value: object) -> object:
        if not isinstance(value, Card):
            return value
        return show_card(value) if show_card else in_sentence(value).render(choose)

    return message.render(choose, write)


class Catalogue:
    """Marks sentences for one catalogue and translates them at once, into the current language.

    >>> _ = Catalogue("rules")
    >>> with using_language("en"):
    ...     _("Envido {points}", points=33)
    'Envido 33'
    """

    def __init__(self, domain: str) -> None:
        self._mark = Messages(domain)

    def __call__(self, template: str, /, **values: object) -> str:
        return translate(self._mark(template, **values))

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return translate(self._mark.plural(one, many, n, **values))


def _spoken(tag: str) -> str | None:
    parts = re.split(r"[-_.@;]", tag.strip().lower())
    return DIALECTS.get("_".join(parts[:2]), parts[0]) if parts[0] in LANGUAGES else None


def _checked(tag: str) -> str:
    language = _spoken(tag)
    if language is None:
        raise ValueError(f"handscan does not speak {tag!r}; choose from {', '.join(LANGUAGES)}")
    return language


def _locale_tags() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return list(_mac_languages()) if sys.platform == "darwin" else []


@cache
def _mac_languages() -> tuple[str, ...]:
    """Those of System Settings. A program that no terminal started has no LANG there."""
    import subprocess

    asked = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
    try:
        listing = subprocess.run(asked, capture_output=True, timeout=5, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ()
    return tuple(re.findall(r"[\w-]+", listing.decode(errors="replace")))


@cache
def _translations(domain: str, language: str) -> NullTranslations:
    import gettext
    from importlib.resources import files

    import polib

    source = files("handscan.present") / "locales" / language / f"{domain}.po"
    translations = gettext.NullTranslations()
    if source.is_file():
        catalogue = polib.pofile(source.read_text(encoding="utf-8"), encoding="utf-8")
        translations = gettext.GNUTranslations(io.BytesIO(catalogue.to_binary()))
    if language not in LANGUAGES:
        translations.add_fallback(_translations(domain, language[:2]))
    return translations
