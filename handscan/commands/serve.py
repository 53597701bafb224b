"""``handscan serve``: start the service and print its address."""

from __future__ import annotations

import click

from handscan.present.language import Catalogue
from handscan.terminal.errors import Failure
from handscan.terminal.parallel import jobs_option
from handscan.terminal.signals import unwinding_on_signals

_ = Catalogue("service")


@click.command("serve", help=_("Serve the page for phones, and the HTTP API."))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help=_("The port to listen on; 0 takes a free one."),
)
@click.option(
    "--database",
    metavar="URL",
    envvar="HANDSCAN_DATABASE",
    help=_("postgresql://USER@HOST/NAME or sqlite:///FILE; by default a file among your data."),
)
@click.option("--lan", is_flag=True, help=_("Let in the phones that have the printed link."))
@click.option(
    "--allow-host",
    "hosts",
    metavar="NAME",
    multiple=True,
    help=_("Another name under which this server is reached, as behind a proxy."),
)
@jobs_option
def command(
    port: int, database: str | None, lan: bool, hosts: tuple[str, ...], jobs: int | None
) -> None:
    try:
        from handscan.service.safety.access import StartError
        from handscan.service.server import serve
    except ModuleNotFoundError as error:
        advice = "pip install 'handscan[service]'"
        message = _("the service needs {name}: {advice}", name=error.name, advice=advice)
        raise Failure(message) from error
    try:
        with unwinding_on_signals():
            serve(
                port,
                database,
                lan=lan,
                hosts=hosts,
                announce=_show_lan if lan else _show_local,
                workers=jobs,
            )
    except StartError as error:
        raise Failure(str(error)) from error


def _show_local(links: list[str]) -> None:
    click.echo(links[0])
    click.echo(_("Only this computer can open it; add --lan for phones. Ctrl-C stops."), err=True)


def _show_lan(links: list[str]) -> None:
    click.echo(links[0])
    click.echo(_qr_code(links[0]))
    if "//127.0.0.1:" in links[0]:
        click.echo(_("This computer is on no network, so phones cannot reach it."), err=True)
    else:
        click.echo(_("Scan the code with a phone on the same Wi-Fi. Ctrl-C stops."), err=True)
    for link in links[1:]:
        click.echo(_("On another network of this computer: {link}", link=link), err=True)


def _qr_code(link: str) -> str:
    """Two rows of the code to a line, in fixed colours: scanners need dark on light."""
    import io

    import segno

    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, border=3, compact=True)
    lines = drawn.getvalue().splitlines()
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in lines)
