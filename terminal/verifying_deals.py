"""``handscan verify`` for films of deals: each is followed, and held against its labels."""

from __future__ import annotations

import json
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from handscan.api.follow import follow
from handscan.datasets.sets import FILMS_FILE
from handscan.present.language import Catalogue, translate
from handscan.scoring.following import Deal
from handscan.scoring.results import Json
from handscan.terminal.errors import BAD_USAGE, UNSURE, Failure, complain, printable
from handscan.terminal.inputs.batch import Failed
from handscan.terminal.parallel import map_in_order
from handscan.vision.load.formats import PhotoError

_ = Catalogue("video")


class LabelledDeal(NamedTuple):
    """`tricks` has the cards and the winner of each."""

    path: Path
    game: str
    players: int
    tricks: list[tuple[list[str], int]]
    points: list[int]

    @classmethod
    def of(cls, folder: Path, film: Json) -> LabelledDeal:
        """From a film's entry in ``films.json``."""
        tricks = [(list(trick["cards"]), int(trick["winner"])) for trick in film["tricks"]]
        path, points = folder / film["file_name"], list(film["points"])
        return cls(path, str(film["game"]), int(film["players"]), tricks, points)

    def outcome(self, deal: Deal) -> Json:
        """A trick is right if its cards are, in their order, and its winner."""
        seen = [([*map(str, trick.cards)], trick.winner) for trick in deal.tricks]
        return {
            "tricks": len(self.tricks),
            "tricks_right": sum(trick in seen for trick in self.tricks),
            "exact": list(deal.points) == self.points,
            "sure": deal.sure,
            "wrong_while_sure": deal.sure and (seen, [*deal.points]) != (self.tricks, self.points),
        }


def labelled_deals(folder: Path) -> list[LabelledDeal]:
    """Those of a set that ``synth --film tricks`` made; none for any other folder."""
    try:
        films = json.loads((folder / FILMS_FILE).read_bytes())["films"]
        films = [film for film in films if film["style"] == "tricks"]
    except (OSError, ValueError, LookupError, TypeError):
        return []
    try:
        return [LabelledDeal.of(folder, film) for film in films]
    except (ValueError, LookupError, TypeError):
        raise Failure(_("{path}: a deal's labels are damaged", path=folder / FILMS_FILE)) from None


def verify_deals(
    deals: list[LabelledDeal], options: dict[str, Any], as_json: bool, jobs: int | None
) -> int:
    """Print the misses and the totals. Returns the exit status."""
    outcomes, errors = [], []
    with closing(map_in_order(partial(_followed, options), deals, jobs)) as results:
        for labels, result in zip(deals, results, strict=True):
            name = labels.path.name
            if isinstance(result, Failed):
                complain(f"{labels.path}: {translate(result.message)}")
                errors.append({"image": name, **result.to_json()})
                continue
            outcomes.append({"image": name, **result})
            if _is_miss(result) and not as_json:
                click.echo(printable(f"{name}: {_described(result, 1)}"))
    counted = "tricks", "tricks_right", "exact", "sure", "wrong_while_sure"
    totals = {name: sum(outcome[name] for outcome in outcomes) for name in counted}
    report = {"deals": len(outcomes), **totals, "errors": errors, "results": outcomes}
    click.echo(json.dumps(report) if as_json else _described(totals, len(outcomes)))
    return BAD_USAGE if errors else UNSURE if any(map(_is_miss, outcomes)) else 0


def _followed(options: dict[str, Any], labels: LabelledDeal) -> Json | Failed:
    """The trump is not told, so it has to be read from the film."""
    given = {name: value for name, value in options.items() if value and name != "rules"}
    try:
        *_earlier, last = follow(labels.path, game=labels.game, players=labels.players, **given)
    except PhotoError as error:
        return Failed(error.cause, error.message)
    return labels.outcome(last.deal)


def _is_miss(outcome: Json) -> bool:
    return not outcome["sure"] or bool(outcome["wrong_while_sure"])


def _described(counts: Json, deals: int) -> str:
    return _(
        "Tricks right: {right} of {tricks}. Deals with exact points: {exact} of {deals}. "
        "Sure: {sure}. Wrong while sure: {wrong}.",
        right=counts["tricks_right"],
        tricks=counts["tricks"],
        exact=int(counts["exact"]),
        deals=deals,
        sure=int(counts["sure"]),
        wrong=int(counts["wrong_while_sure"]),
    )
