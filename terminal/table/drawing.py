"""Draws a seat's view for a terminal. It knows the layouts of zones, and no game."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from handscan.present.cards import card_tag
from handscan.present.language import translate
from handscan.present.play import Narration
from handscan.scoring.card_names import in_sentence, index_of
from handscan.scoring.cards import FAMILIES, Card, Family
from handscan.scoring.play import Layout, View, Zone

_FACES = {
    Family.SPANISH: {"o": "#000000 on #ffd700", "c": "#ffffff on #af0000"}
    | {"e": "#ffffff on #005fd7", "b": "#ffffff on #008700"},
    Family.FRENCH: {"s": "#000000 on #eeeeee", "h": "#d70000 on #eeeeee"}
    | {"d": "#d75f00 on #eeeeee", "c": "#005f00 on #eeeeee"},
    Family.RED7: {"r": "#ffffff on #d70000", "o": "#000000 on #ff8700", "y": "#000000 on #ffff00"}
    | {"g": "#ffffff on #008700", "b": "#000000 on #00d7ff", "i": "#ffffff on #0000af"}
    | {"v": "#ffffff on #af00af"},
}
_BACK = "▒"
_MOST_BACKS = 16
_LADDER_STEP = 4  # columns for each rank
_MARKED_CARD = re.compile("\x02(.*?)\x03")


def marked(card: Card) -> str:
    """A card within a sentence, between control characters, which no name can hold."""
    return f"\x02{card}\x03"


def coloured(sentence: str, family: Family, style: str = "", *, short: bool = False) -> Text:
    """A sentence with its `marked` cards in colour. Nothing else in it is read as markup."""
    text = Text()
    between = "\x03 \x02" if FAMILIES[family].signs else "\x03, \x02"
    for index, part in enumerate(_MARKED_CARD.split(sentence.replace("\x03 \x02", between))):
        if index % 2:
            card = Card.from_code(part, family)
            text.append(_face(card, "" if short else translate(in_sentence(card))))
        else:
            text.append(Text(part, style))
    return text


def draw_table(view: View, words: Narration, names: Sequence[str]) -> RenderableType:
    """The other players, then the middle of the table, then the seat's own cards."""
    seats = list(range(view.setup.players))
    if view.seat is not None:
        seats = seats[view.seat + 1 :] + seats[: view.seat]
    blocks = [[_seat(view, words, names, seat) for seat in seats], [_middle(view, words)]]
    if view.seat is not None:
        blocks.append([_seat(view, words, names, view.seat)])
    parts: list[RenderableType] = [Rule(Text(words.title, "bold"), style="dim")]
    for block in blocks:
        parts += [*block, Text()]
    return Group(*parts)


def _face(card: Card, name: str = "") -> Text:
    return Text(name or card_tag(card), f"bold {_FACES[card.family].get(card.suit, '')}")


def _seat(view: View, words: Narration, names: Sequence[str], seat: int) -> RenderableType:
    style = "dim strike" if seat in view.out else "bold"
    line = Text.assemble("▶ " if seat == view.turn else "  ", (names[seat], style))
    details = _facts(view, words, seat)
    if seat == view.seat:
        return Group(_joined([line, *details]), _zones(view, words, seat))
    # Face-down cards share the name's line, so that eight players fit on a small screen.
    open_zones = []
    for zone, label in zip(view.zones, words.zones, strict=True):
        if zone.seat == seat and zone.size and seat not in view.out:
            if zone.layout is Layout.STACK or not zone.cards:
                details.append(Text.assemble((f"{label} ", "dim"), _cards(zone)))
            else:
                open_zones.append((label, zone))
    heading = _joined([line, *details])
    return Group(heading, _grid(view, words, open_zones)) if open_zones else heading


def _middle(view: View, words: Narration) -> RenderableType:
    facts = _facts(view, words, None)
    heading = [Padding(_joined(facts), (0, 0, 0, 2), expand=False)] if facts else []
    return Group(*heading, _zones(view, words, None))


def _facts(view: View, words: Narration, seat: int | None) -> list[Text]:
    told = zip(view.facts, words.facts, strict=True)
    return [coloured(text, view.family) for fact, text in told if fact.seat == seat]


def _joined(parts: Sequence[Text]) -> Text:
    return Text(" · ").join(parts)


def _zones(view: View, words: Narration, seat: int | None) -> RenderableType:
    labelled = zip(words.zones, view.zones, strict=True)
    return _grid(view, words, [(label, zone) for label, zone in labelled if zone.seat == seat])


def _grid(view: View, words: Narration, zones: Sequence[tuple[str, Zone]]) -> RenderableType:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="dim", min_width=max(map(len, words.zones), default=0))
    grid.add_column()
    ranks = sorted({card.rank for card in view.setup.pack})
    for label, zone in zones:
        if zone.layout is Layout.LADDER:
            grid.add_row(Text(label), _ladder(zone, ranks))
        elif zone.layout is Layout.ROW and zone.cards and not zone.hidden:
            grid.add_row(Text(label), Columns(map(_face, zone.cards)))  # which breaks no name
        else:
            grid.add_row(Text(label), _cards(zone))
    return Padding(grid, (0, 0, 0, 4), expand=False)


def _cards(zone: Zone) -> Text:
    if not zone.size:
        return Text("–", "dim")
    count = Text(f"({zone.size})", "dim")
    if zone.layout is Layout.STACK:
        top = _face(zone.cards[-1]) if zone.cards else Text(_BACK * 2, "blue")
        return Text(" ").join([top, count])
    backs = [Text(_BACK * min(zone.hidden, _MOST_BACKS), "blue"), count] if zone.hidden else []
    return Text(" ").join([*map(_face, zone.cards), *backs])


def _ladder(zone: Zone, ranks: Sequence[int]) -> Text:
    laid = {card.rank: card for card in zone.cards}
    row = Text()
    for rank in ranks:
        cell = _face(laid[rank], index_of(laid[rank])) if rank in laid else Text("·", "dim")
        row.append(cell).append(" " * (_LADDER_STEP - len(cell)))
    return row
