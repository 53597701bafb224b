"""A match as any store keeps it: a head, and a log of entries that only grows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any


@dataclass(frozen=True, slots=True)
class LogHead:
    """What is fixed when a match begins. ``kind`` says who reads its settings and events."""

    id: str
    kind: str
    settings: Mapping[str, Any]
    created: datetime


@dataclass(frozen=True, slots=True)
class LogEntry:
    """One entry of a log. ``seq`` counts from 1, without gaps."""

    seq: int
    kind: str
    data: Mapping[str, Any]
    at: datetime
