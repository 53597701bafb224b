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
from handscan.synth.arrays import Array
from handscan.synth.films import STYLES, Film
from handscan.synth.sets import Recipe

FORMAT_VERSION = 1
USUAL_CARDS, USUAL_PACE, USUAL_SIZE = 20, 0.5, (1280, 720)

Writer = Callable[[Path, float], AbstractContextManager[Callable[[Array], None]]]
"""Opens a video file of a frame rate, and gives the function that takes each frame."""


@dataclass(frozen=True)
class FilmRecipe:
    """All that decides a set's films. The `styles` take turns, and `pace` is seconds a card."""

    scenes: Recipe
    styles: tuple[str, ...] = STYLES
    pace: float = USUAL_PACE

    def film(self, index: int) -> Film:
        scenes = self.scenes
        deck = scenes.deck_of(index, len(self.styles))
        width, height = scenes.size or USUAL_SIZE
        return Film(
            deck,
            scenes.seed,
            index,
            style=self.styles[index % len(self.styles)],
            cards=scenes.cards or min(USUAL_CARDS, sum(not it.is_joker for it in deck.faces)),
            pace=self.pace,
            size=(width // 2 * 2, height // 2 * 2),  # as codecs need it
            backgrounds=scenes.photos(),
        )


def write_film(recipe: FilmRecipe, folder: Path, writer: Writer, index: int) -> dict[str, Any]:
    """Write film number `index`, and return its labels. Any process may do so, in any order."""
    film, name = recipe.film(index), f"films/{index:06d}.mp4"
    with writer(folder / name, film.rate) as write:
        for frame in film.frames():
            write(frame)
    cards = [{"card": str(it.card), "start": it.start, "end": it.end} for it in film.shown]
    return {"id": index, "file_name": name, "style": film.style, "cards": cards}


class FilmSet:
    """A set's folder. It may hold other parts of the same set; anything else is left alone."""

    def __init__(self, recipe: FilmRecipe, folder: Path) -> None:
        recipe.scenes.check()
        self.folder = folder
        stated = {**recipe.scenes.stated(), "styles": list(recipe.styles), "pace": recipe.pace}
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
        check_unused(self.folder)
        return {}

    def _save(self) -> None:
        films = [self._films[index] for index in sorted(self._films)]
        stored = {"info": self._info, "films": films}
        write_atomically(self.folder / FILMS_FILE, json.dumps(stored).encode())
        rows = ((it["file_name"], [each["card"] for each in it["cards"]]) for it in films)
        write_labels(self.folder, rows)
