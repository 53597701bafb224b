"""Where a user's decks and matches are kept."""

import os
from pathlib import Path


def data_home() -> Path:
    """``HANDSCAN_HOME`` if it is set, else the platform's data folder. It may not exist yet."""
    if chosen := os.environ.get("HANDSCAN_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("handscan", appauthor=False)
