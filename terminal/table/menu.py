"""The list of moves under the table: as much of it as leaves the table on the screen."""

from __future__ import annotations

from collections.abc import Sequence

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.text import Text

from handscan.present.language import translate
from handscan.present.play import Narration
from handscan.scoring.messages import Messages
from handscan.scoring.play import View
from handscan.terminal.table.drawing import coloured

N_ = Messages("play")

_ONE_TO_A_LINE = 4
_OTHER_LINES = 3  # the latest news, the gap under it, and the prompt


class Menu:
    """The moves of one turn, by their places in the view. A pipe gets them all, and only once."""

    def __init__(self, console: Console, view: View, words: Narration, lang: str | None) -> None:
        self._console, self._view, self._words, self._language = console, view, words, lang
        self.listed: Sequence[int] = ()
        self.unseen: Sequence[int] = ()
        """Those of `listed` for which there was no room."""

    def offer(self, table: RenderableType, moves: Sequence[int]) -> None:
        """Print the moves under a table that was just printed. The game's note yields to them."""
        status = Text(self._words.status, "bold")
        note = coloured(self._words.note, self._view.family, "dim")
        has_room = self._fits(table, note, status, self._columns(moves), spare=_OTHER_LINES)
        above = [note, status] if self._words.note and has_room else [status]
        self._print(table, above, moves, _OTHER_LINES)

    def offer_again(
        self, table: RenderableType, moves: Sequence[int], remarks: Sequence[Text]
    ) -> None:
        """Print remarks and moves, and first the table, which they would push off the screen."""
        if self._console.is_terminal:
            self._console.print(table)
        elif remarks and moves == self.listed:
            self._console.print(*remarks, sep="\n")
            return
        self._print(table, remarks, moves, 1)

    def _print(
        self, table: RenderableType, above: Sequence[Text], moves: Sequence[int], spare: int
    ) -> None:
        def page(count: int) -> Group:
            more = N_("…and {count} more: Enter lists them.", count=len(moves) - count)
            below = [Text(translate(more, self._language), "dim")] * (count < len(moves))
            return Group(*above, self._columns(moves[:count]), *below)

        room = self._console.height - self._height(table) - spare
        count = len(moves)
        while self._console.is_terminal and count > 2 and self._height(page(count)) > room:
            count -= max(1, count // 8)
        self.listed, self.unseen = moves, moves[count:]
        self._console.print(page(count))

    def _fits(self, *parts: RenderableType, spare: int) -> bool:
        console = self._console
        return not console.is_terminal or self._height(Group(*parts)) + spare <= console.height

    def _height(self, part: RenderableType) -> int:
        return len(self._console.render_lines(part, pad=False))

    def _columns(self, moves: Sequence[int]) -> RenderableType:
        width, family = len(str(len(self._view.moves))) + 1, self._view.family
        choices = [
            Text.assemble(
                (f"{i + 1:>{width}}", "bold cyan"),
                " ",
                coloured(self._words.moves[i], family, short=True),
            )
            for i in moves
        ]
        if len(choices) <= _ONE_TO_A_LINE:
            return Group(*choices)
        return Columns(choices, column_first=True)
