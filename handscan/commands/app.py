"""``handscan app``: write the app for phones as a static site, or try it on localhost."""

from __future__ import annotations

import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from handscan.present.language import Catalogue
from handscan.terminal.errors import Failure
from handscan.terminal.inputs.outputs import force_option
from handscan.terminal.signals import unwinding_on_signals

_ = Catalogue("app")


@click.command("app", help=_("Build the app that a phone installs and runs offline."))
@click.option(
    "-o",
    "--output",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help=_("Write the site here, to publish on any HTTPS host."),
)
@click.option("--serve", is_flag=True, help=_("Try the app on localhost."))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8001,
    show_default=True,
    help=_("The port for --serve; 0 takes a free one."),
)
@force_option
def command(folder: Path | None, serve: bool, port: int, force: bool) -> None:
    if folder is None and not serve:
        raise click.UsageError(_("give -o DIR, or --serve"))
    from handscan.app.folder import build
    from handscan.app.preview import host
    from handscan.app.runtimes import BuildError

    try:
        with unwinding_on_signals(), ExitStack() as stack:
            folder = folder or Path(stack.enter_context(tempfile.TemporaryDirectory()))
            server = stack.enter_context(host(folder, port)) if serve else None
            size = build(
                folder, lambda name: click.echo(_("Fetching {name}…", name=name), err=True), force
            )
            if server is None:
                done = _("Wrote the app to {path}: {mb} MB.", path=folder, mb=round(size / 1e6))
                return click.echo(done, err=True)
            click.echo(f"http://127.0.0.1:{server.server_port}/")
            click.echo(_("A phone needs it on an HTTPS host: see -o. Ctrl-C stops."), err=True)
            server.serve_forever()
    except BuildError as error:
        raise Failure(str(error)) from error
