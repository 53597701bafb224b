"""``handscan view``: starts the desktop viewer."""

from __future__ import annotations

from pathlib import Path

import click

from handscan.present.language import Catalogue
from handscan.terminal.errors import BAD_USAGE

_ = Catalogue("viewer")


@click.command(
    "view",
    help=_(
        "Open the desktop viewer, on IMAGE or on a freshly dealt hand.\n\n"
        "IMAGE may also be a video file, which is read as the camera is."
    ),
)
@click.argument("image", required=False, type=click.Path(path_type=Path, readable=False))
def command(image: Path | None) -> None:
    from handscan.ui.launch import launch

    raise SystemExit(launch(image, failure_status=BAD_USAGE))
