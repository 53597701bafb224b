"""Where a command may write: never over an input, and only with --force over the user's files."""

from __future__ import annotations

import click

from handscan.present.language import Catalogue

_ = Catalogue("terminal")

force_option = click.option(
    "--force", is_flag=True, help=_("Replace files that are not handscan's own output.")
)
