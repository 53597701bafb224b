"""Sentences that wait for their language.

Code that cannot know its reader returns a `Message`; `handscan.present.language.translate` puts
it into words later, and ``str`` gives the English.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

_Choose = Callable[["Message"], str]
_Write = Callable[[object], object]


@dataclass(frozen=True, slots=True)
class Message:
    """An English `str.format` template with its values, and the catalogue that translates it.

    A value may be another message, or a tuple, whose items are shown separated by spaces, or by
    commas if they are written as several words.
    """

    domain: str
    template: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str | None = None

    def render(self, choose: _Choose, write: _Write | None = None) -> str:
        """Fill in the template that `choose` picks, for this message and those inside it.

        `write` may put other words in place of a value, such as a card's name.
        """
        template = choose(self)
        if not self.values:
            return template
        return template.format_map({name: _show(it, choose, write) for name, it in self.values})

    @property
    def count(self) -> int:
        """The number that selects a plural form."""
        count = dict(self.values)["n"]
        assert isinstance(count, int)
        return count

    def english_template(self) -> str:
        return self.template if self.plural is None or self.count == 1 else self.plural

    def __str__(self) -> str:
        return self.render(Message.english_template)


def _show(value: object, choose: _Choose, write: _Write | None) -> object:
    if isinstance(value, Message):
        return value.render(choose, write)
    if isinstance(value, tuple):
        items = [str(_show(item, choose, write)) for item in value]
        return (", " if write and any(" " in item for item in items) else " ").join(items)
    return write(value) if write else value


@dataclass(frozen=True, slots=True)
class Messages:
    """Marks sentences for one catalogue.

    >>> N_ = Messages("rules")
    >>> str(N_.plural("{n} card", "{n} cards", 3))
    '3 cards'
    """

    domain: str

    def __call__(self, template: str, /, **values: object) -> Message:
        return Message(self.domain, template, tuple(values.items()))

    def plural(self, one: str, many: str, n: int, /, **values: object) -> Message:
        return Message(self.domain, one, (("n", n), *values.items()), many)


def listed(items: Iterable[object], separator: str = ", ") -> Message:
    """Values or messages in a row, as one message: ``listed(cards, " + ")``."""
    values = tuple((f"item{index}", item) for index, item in enumerate(items))
    return Message("", separator.join(f"{{{name}}}" for name, _value in values), values)
