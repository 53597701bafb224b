"""``handscan score`` where an option such as ``--table`` names a photo."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from handscan.api.scan import Scanner
from handscan.present.language import translate
from handscan.present.scans import describe_photos, qualified
from handscan.terminal.answers import Style, how_to_give, say
from handscan.terminal.errors import UNSURE


def score_with_photos(cards: str | None, options: Mapping[str, Any], style: Style) -> int:
    """Print the value of typed `cards`, given the options of `scan`; return the exit status."""
    scanner = Scanner(language=style.language, **options)
    score = scanner.score_typed(cards)
    photos = scanner.other_photos
    doubts = score.value.doubts
    sure = all(photo.reading.sure for photo in photos) and not doubts
    if style.as_json:
        read = {"sure": sure, "other_photos": [photo.to_json() for photo in photos]}
        read |= {"doubts": [doubt.to_json() for doubt in doubts]}
        say([json.dumps({**score.to_json(), **read})])
    else:
        headline, *reasons = score.describe(brief=not style.explain)
        lines = [*describe_photos(photos), *(translate(doubt.message) for doubt in doubts)]
        say([*lines, qualified(headline, sure), *reasons, *how_to_give(score)])
    return 0 if sure else UNSURE
