"""``handscan score`` where an option such as ``--table`` names a photo."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import click

from handscan.api.scan import Scanner
from handscan.present.scans import describe_photos, qualified
from handscan.scoring.registry import INPUTS
from handscan.terminal.answers import warn_of_clubs
from handscan.terminal.errors import UNSURE, printable


def score_with_photos(cards: str | None, options: Mapping[str, Any], as_json: bool) -> int:
    """Print the value of typed `cards`, given the options of `scan`; return the exit status."""
    scanner = Scanner(**options)
    score = scanner.score_typed(cards)
    warn_of_clubs(cards, {k: v for k, v in options.items() if k in INPUTS}, score.family)
    photos = scanner.other_photos
    sure = all(photo.reading.sure for photo in photos)
    if as_json:
        read = {"sure": sure, "other_photos": [photo.to_json() for photo in photos]}
        click.echo(json.dumps({**score.to_json(), **read}))
    else:
        headline, *reasons = score.describe()
        lines = [*describe_photos(photos), qualified(headline, sure), *reasons]
        click.echo("\n".join(map(printable, lines)))
    return 0 if sure else UNSURE
