"""``handscan score`` where an option such as ``--table`` names a photo."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import click

from handscan.api.scan import Scanner
from handscan.present.scans import describe_photos, qualified
from handscan.terminal.errors import UNSURE, printable


def score_with_photos(cards: str | None, options: Mapping[str, Any], as_json: bool) -> int:
    """Print the value of typed `cards`, given the options of `scan`; return the exit status."""
    scanner = Scanner(**options)
    score = scanner.score_typed(cards)
    photos = scanner.other_photos
    sure = all(photo.reading.sure for photo in photos)
    if as_json:
        read = {"sure": sure, "other_photos": [photo.to_json() for photo in photos]}
        click.echo(json.dumps({**score.to_json(), **read}))
    else:
        lines = [*describe_photos(photos), qualified(score.headline(), sure), *score.explanation()]
        click.echo("\n".join(map(printable, lines)))
    return 0 if sure else UNSURE
