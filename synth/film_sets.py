"""A labelled set of films on disk: the videos, ``labels.csv``, and when each card is shown."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from handscan.datasets.files import write_atomically
from handscan.datasets.sets import FILMS_FILE, check_unused
from handscan.datasets.sheets import write_labels
from handscan.scoring.cards import Family, short_deck
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.following import SeenTrick, follow_tricks
from handscan.scoring.messages import Messages
from handscan.synth.arrays import Array
from handscan.synth.film_tricks import GAME, PACK, TrickFilm
from handscan.synth.films import STYLES, Film
from handscan.synth.sets import Recipe

N_ = Messages("video")

FORMAT_VERSION = 1
KINDS = (*STYLES, TrickFilm.style)
USUAL_CARDS, USUAL_PACE, USUAL_SIZE = 20, 0.5, (1280, 720)
PACE_OF_PLAY = 1.0

Writer = Callable[[Path, float], AbstractContextManager[Callable[[Array], None]]]
"""Opens a video file of a frame rate, and gives the function that takes each frame."""


@dataclass(frozen=True)
class FilmRecipe:
    """All that decides a set's films. The `styles` take turns, and `pace` is seconds a card."""

    scenes: Recipe
    styles: tuple[str, ...] = STYLES
    pace: float | None = None
    players: int = 2

    @property
    def of_tricks(self) -> bool:
        return TrickFilm.style in self.styles

    @property
    def seconds(self) -> float:
        return self.pace or (PACE_OF_PLAY if self.of_tricks else USUAL_PACE)

    def check(self) -> None:
        """Raise `Refusal` if no film can be made."""
        scenes = self.scenes
        scenes.check()
        if not self.of_tricks:
            return
        follow_tricks(GAME, None, [], trump=None, players=self.players)
        decks = (scenes.deck_of(index, 1) for index in range(1 + len(scenes.more_decks)))
        if len(self.styles) > 1:
            problem = N_("films of tricks need a set of their own")
        elif not all(set(short_deck(Family.SPANISH)) <= set(deck.faces) for deck in decks):
            problem = N_("films of tricks need the forty cards of a Spanish deck")
        elif (scenes.cards or PACK) % self.players or (scenes.cards or PACK) > PACK:
            problem = N_("the cards must make whole tricks, and be {most} at most", most=PACK)
        else:
            return
        raise Refusal(Cause.BAD_INPUT, problem)

    def film(self, index: int) -> Film | TrickFilm:
        scenes = self.scenes
        deck = scenes.deck_of(index, len(self.styles))
        width, height = scenes.size or USUAL_SIZE
        size = width // 2 * 2, height // 2 * 2  # as codecs need it
        setting: dict[str, Any] = {
            "pace": self.seconds,
            "size": size,
            "backgrounds": scenes.photos(),
        }
        if self.of_tricks:
            cards = scenes.cards or PACK
            return TrickFilm(deck, scenes.seed, index, players=self.players, cards=cards, **setting)
        cards = scenes.cards or min(USUAL_CARDS, sum(not card.is_joker for card in deck.faces))
        style = self.styles[index % len(self.styles)]
        return Film(deck, scenes.seed, index, style=style, cards=cards, **setting)


def write_film(recipe: FilmRecipe, folder: Path, writer: Writer, index: int) -> dict[str, Any]:
    """Write film number `index`, and return its labels. Any process may do so, in any order."""
    film, name = recipe.film(index), f"films/{index:06d}.mp4"
    with writer(folder / name, film.rate) as write:
        for frame in film.frames():
            write(frame)
    cards = [{"card": str(it.card), "start": it.start, "end": it.end} for it in film.shown]
    labels = {"id": index, "file_name": name, "style": film.style, "cards": cards}
    return labels | deal_labels(film) if isinstance(film, TrickFilm) else labels


def deal_labels(film: TrickFilm) -> dict[str, Any]:
    """The winners are the referee's, and so no work of the follower that is held against them."""
    seen = [SeenTrick(trick.cards) for trick in film.tricks]
    scored = follow_tricks(GAME, None, seen, trump=film.trump.suit, players=film.players).tricks
    tricks: list[dict[str, Any]] = [
        {**trick._asdict(), "cards": [*map(str, trick.cards)], "points": worth.points}
        for trick, worth in zip(film.tricks, scored, strict=True)
    ]
    points = [sum(it["points"] for it in tricks if it["winner"] % 2 == side) for side in (0, 1)]
    table = {"game": GAME, "players": film.players, "turned_up": str(film.trump)}
    return {**table, "tricks": tricks, "points": points}


class FilmSet:
    """A set's folder. It may hold other parts of the same set; anything else is left alone."""

    def __init__(self, recipe: FilmRecipe, folder: Path, force: bool = False) -> None:
        recipe.check()
        self.folder, self._force = folder, force
        stated = {**recipe.scenes.stated(), "styles": list(recipe.styles), "pace": recipe.seconds}
        stated |= {"players": recipe.players} if recipe.of_tricks else {}
        self._info = {"format_version": FORMAT_VERSION, "recipe": stated}
        self._films = self._earlier_parts()

    def add(self, films: Iterable[dict[str, Any]]) -> None:
        """Take the results of `write_film`. If they stop early, those so far are kept."""
        self._save()
        try:
            self._films.update((film["id"], film) for film in films)
        finally:
            self._save()

    def _earlier_parts(self) -> dict[int, dict[str, Any]]:
        with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            stored = json.loads((self.folder / FILMS_FILE).read_bytes())
            if stored["info"] == self._info:
                return {film["id"]: film for film in stored["films"]}
        check_unused(self.folder, self._force)
        return {}

    def _save(self) -> None:
        films = [self._films[index] for index in sorted(self._films)]
        stored = {"info": self._info, "films": films}
        write_atomically(self.folder / FILMS_FILE, json.dumps(stored).encode())
        rows = ((it["file_name"], [each["card"] for each in it["cards"]]) for it in films)
        write_labels(self.folder, rows)
