"""What the viewer remembers from one run to the next."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from handscan.datasets.files import write_atomically
from handscan.datasets.home import data_home
from handscan.present.language import LANGUAGES

FORMAT_VERSION = 1


@dataclass
class Settings:
    """Empty text means no choice, and so does a `language` of None."""

    game: str = ""
    rules: str = ""
    family: str = ""
    deck: str = ""
    language: str | None = None
    camera: int = 0
    photo_folder: str = ""
    labelled_folder: str = ""
    geometry: str = ""


def load_settings() -> Settings:
    """The saved settings. Whatever is missing, damaged or of a later format has its default."""
    settings = Settings()
    stored = _stored()
    if stored.get("version") != FORMAT_VERSION:
        return settings
    for field in fields(settings):
        value = stored.get(field.name)
        if field.name == "language":
            settings.language = value if value in LANGUAGES else None
        elif type(value) is type(field.default):
            setattr(settings, field.name, value)
    if not 0 <= settings.camera < 100:  # from 100 up, OpenCV takes the number for a driver
        settings.camera = 0
    return settings


def save_settings(settings: Settings) -> None:
    """Raises OSError. Settings written by a later handscan are left as they are."""
    version = _stored().get("version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        return
    text = json.dumps({"version": FORMAT_VERSION, **asdict(settings)}, indent=2)
    write_atomically(_path(), f"{text}\n".encode())


def _path() -> Path:
    return data_home() / "viewer.json"


def _stored() -> dict[str, Any]:
    try:
        stored = json.loads(_path().read_bytes())
    except (OSError, ValueError):
        return {}
    return stored if isinstance(stored, dict) else {}
