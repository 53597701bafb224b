"""A scan as the ``Detections`` of the supervision package."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from handscan.datasets.yolo import class_names
from handscan.vision.reading import FoundCard


def detections(cards: Sequence[FoundCard], boxes: Sequence[Sequence[float]]) -> Any:
    try:
        supervision = importlib.import_module("supervision")
    except ModuleNotFoundError as error:
        message = f"to_supervision() needs {error.name}: pip install supervision"
        raise ModuleNotFoundError(message, name=error.name) from None
    outlines = [found.outline or ((0, 0),) * 4 for found in cards]
    return supervision.Detections(
        xyxy=np.array(boxes, np.float32).reshape(-1, 4),
        confidence=np.array([found.confidence for found in cards], np.float32),
        class_id=np.array(
            [class_names(found.card.family).index(str(found.card)) for found in cards], int
        ),
        data={
            "class_name": np.array([str(found.card) for found in cards], str),
            "xyxyxyxy": np.array(outlines, np.float32).reshape(-1, 4, 2),
        },
    )
