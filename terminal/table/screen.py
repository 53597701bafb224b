"""Shows a match and asks for moves. It needs only views, so they may come from a network."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace

from rich.console import Console, RenderableType
from rich.text import Text

from handscan.present.language import current_language, translate
from handscan.present.play import Narration, narrate
from handscan.scoring.cards import Card
from handscan.scoring.errors import Refusal
from handscan.scoring.messages import Message, Messages
from handscan.scoring.notation import parse_cards
from handscan.scoring.play import Fact, Move, View, hint, hint_reason
from handscan.scoring.play.parts import play_of
from handscan.scoring.spelling import fold
from handscan.terminal.errors import printable
from handscan.terminal.table.drawing import coloured, draw_table, marked
from handscan.terminal.table.menu import Menu

N_ = Messages("play")

_HELP = {"?", "help", "ayuda", "ajuda"}
_HINT = {"h", "hint", "pista", "dica"}
_RULES = {"r", "rules", "reglas", "regras"}
_QUIT = {"q", "quit", "exit", "salir", "sair"}
_RECAP = 8  # events shown to someone who joins a match in its middle
_ERASE_ALL = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and what has scrolled off it


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class Screen:
    """The terminal that one or more people play at."""

    def __init__(self, lang: str | None = None) -> None:
        self._language = lang
        self._console = _Console(highlight=False, markup=False, emoji=False)
        self._told: dict[int | None, int] = {}

    def tell(self, view: View, names: Sequence[str]) -> None:
        """Print the events that this seat has not been told yet."""
        if not view.events or self._told.get(view.seat) == view.events[-1].serial:
            return
        last = view.events[-1].serial
        told = self._told.get(view.seat, last - max(_RECAP, 2 * view.setup.players))
        news = replace(view, events=tuple(e for e in view.events if e.serial > told), moves=())
        for sentence in self._narrate(news, names).events:
            self._console.print(coloured(sentence, view.family))
        self._told[view.seat] = last

    def show(self, view: View, names: Sequence[str]) -> None:
        """Print the news and the table, and the result once there is one."""
        self.tell(view, names)
        words = self._narrate(view, names)
        self._console.print()
        self._console.print(self._table(view, words, names))
        if view.turn is None:
            self._console.print(Text(words.status, "bold green"))

    def ask(self, view: View, names: Sequence[str]) -> Move | None:
        """The move that the person picks at the table just shown, or None if they leave."""
        words, everything = self._narrate(view, names), range(len(view.moves))
        menu = Menu(self._console, view, words, self._language)
        table = self._table(view, words, names)
        prompt = (
            N_("Enter to go on, ? for help, q to quit:")
            if len(view.moves) == 1
            else N_("Number or cards (? for help, h for a hint, q to quit):")
        )
        menu.offer(table, everything)
        while (answer := self._read(prompt)) is not None:
            cards = _typed_cards(answer, view)
            if doubt := _clubs_or_copas(answer, cards, view, self._language or current_language()):
                menu.offer_again(table, everything, [Text(self._say(doubt), "yellow")])
                continue
            if (chosen := _called(answer, view, words) or _chosen(answer, cards, view)) is not None:
                return chosen
            remarks: list[Text] = []
            listed: Sequence[int] = everything
            if answer in _HELP:
                listed = ()
                remarks = [coloured(line, view.family) for line in self._help(view, words)]
            elif answer in _RULES and (guide := play_of(view.setup.game).guide):
                lines = (
                    translate(it, self._language, show_card=marked) for it in guide(view.setup)
                )
                listed, remarks = (), [coloured(line, view.family) for line in lines]
            elif answer in _HINT:
                index, listed = view.moves.index(hint(view)), menu.listed
                advice = N_("Hint: {number}. {move}", number=index + 1, move=words.moves[index])
                reason = hint_reason(view, view.moves[index])
                why = translate(reason, self._language, show_card=marked)
                remarks = [coloured(f"{self._say(advice)}. {why}", view.family)]
            elif cards and (fitting := [i for i in everything if _uses(view.moves[i], cards)]):
                listed = fitting
                remarks.append(Text(self._say(N_("Type the number of the move that you mean:"))))
            elif answer:
                problem = N_(
                    "{answer} is not among the moves. Type a number from 1 to {last}.",
                    answer=printable(answer[:40]),
                    last=len(view.moves),
                )
                remarks.append(Text(self._say(problem), "red"))
            else:
                listed = menu.unseen or everything
            menu.offer_again(table, listed, remarks)
        return None

    def _help(self, view: View, words: Narration) -> list[str]:
        card = (view.hand or view.setup.pack)[0]
        how = N_(
            "Type a move's number, or its cards: {name}, or {code} for short. "
            "Enter lists the moves, h suggests one, r shows the rules, "
            "and q leaves the match for later.",
            name=card,
            code=str(card),
        )
        return [self._say(how), *filter(None, [words.note])]

    def _table(self, view: View, words: Narration, names: Sequence[str]) -> RenderableType:
        return draw_table(view, words, [printable(name) for name in names])

    def hand_over(self, onlooker: View, names: Sequence[str], notice: str = "") -> bool:
        """Wipe the last player's cards, and wait for the next player. False if they leave."""
        assert onlooker.turn is not None
        self.erase()
        if notice:
            self._console.print(printable(notice))
        self.tell(onlooker, names)
        name = printable(names[onlooker.turn])
        prompt = N_("Pass the keyboard to {name}, then press Enter (q to quit):", name=name)
        if self._read(prompt) is None:
            return False
        self.erase()
        return True

    def erase(self) -> None:
        """Wipe the screen, so that the next person finds no cards on it."""
        if not self._console.is_terminal:
            return
        if self._console.is_dumb_terminal:
            self._console.line(self._console.height)
        elif self._console.legacy_windows:
            self._console.clear()
        else:
            self._console.file.write(_ERASE_ALL)

    def _read(self, prompt: Message) -> str | None:
        """A line in lower case, or None for leaving."""
        self._console.print(self._say(prompt), end=" ", soft_wrap=True)
        try:
            answer = input().strip().lower()
        except (EOFError, KeyboardInterrupt):
            self._console.print()
            return None
        except UnicodeDecodeError:
            return "\N{REPLACEMENT CHARACTER}"
        if not sys.stdin.isatty():
            self._console.print(printable(answer))
        return None if answer in _QUIT else answer

    def _say(self, message: Message) -> str:
        return translate(message, self._language)

    def _narrate(self, view: View, names: Sequence[str]) -> Narration:
        # A server's words are no more to be trusted than its players' names.
        view = replace(
            view,
            zones=tuple(replace(zone, name=printable(zone.name)) for zone in view.zones),
            facts=tuple(_printable_fact(fact) for fact in view.facts),
            moves=tuple(replace(move, kind=printable(move.kind)) for move in view.moves),
            events=tuple(replace(event, kind=printable(event.kind)) for event in view.events),
        )
        return narrate(view, [printable(n) for n in names], self._language, show_card=marked)


def _printable_fact(fact: Fact) -> Fact:
    value = printable(fact.value) if isinstance(fact.value, str) else fact.value
    return replace(fact, name=printable(fact.name), value=value)


def _typed_cards(answer: str, view: View) -> tuple[Card, ...]:
    try:
        return parse_cards(answer, view.family)
    except Refusal:
        return ()


def _clubs_or_copas(
    answer: str, cards: Sequence[Card], view: View, language: str
) -> Message | None:
    """Why a ``c`` is refused, where it may stand for copas and that card could be played too."""
    playable = {str(card) for move in view.moves for card in move.cards}
    if any(card.suit == "c" and f"{str(card)[:-1]}h" in playable for card in cards):
        try:
            parse_cards(answer, view.family, language=language)
        except Refusal as refusal:
            return refusal.message
    return None


def _uses(move: Move, cards: Sequence[Card]) -> bool:
    return set(cards) <= set(move.cards)


def _called(answer: str, view: View, words: Narration) -> Move | None:
    """The move without cards whose name is typed, as it is shown or by its kind."""
    understand = play_of(view.setup.game).understand
    typed = fold(understand(answer) if understand else answer).replace("-", " ").split()
    for move, shown in zip(view.moves, words.moves, strict=True):
        if not move.cards and typed in (fold(shown).split(), move.kind.split("-")):
            return move
    return None


def _chosen(answer: str, cards: Sequence[Card], view: View) -> Move | None:
    """The move that an answer names beyond doubt, by its number or by its cards."""
    if not answer:
        return view.moves[0] if len(view.moves) == 1 else None
    if not cards:
        return {str(number): move for number, move in enumerate(view.moves, 1)}.get(answer)

    def held(some: Sequence[Card]) -> list[Card]:
        return [card for card in some if card in view.hand]

    # No card leaves the hand unless it was typed, and in its place.
    named = [m for m in view.moves if held(m.cards) == held(cards) and _uses(m, cards)]
    return named[0] if len(named) == 1 else None
