"""``handscan view``: starts the desktop viewer."""

from __future__ import annotations

from pathlib import Path

import click

from handscan.terminal.errors import BAD_USAGE


@click.command("view")
@click.argument("image", required=False, type=click.Path(path_type=Path, readable=False))
def command(image: Path | None) -> None:
    """Open the desktop viewer, on IMAGE or on a freshly dealt hand.

    IMAGE may also be a video file, which is read as the camera is.
    """
    from handscan.ui.launch import launch

    raise SystemExit(launch(image, failure_status=BAD_USAGE))
