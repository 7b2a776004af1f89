"""pacsym serve"""

import contextlib
import signal

import click


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8351, show_default=True, help="0 takes any free port.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Another name by which browsers reach this machine.")
@click.option(
    "--seconds",
    type=click.IntRange(1, 3600),
    default=30,
    show_default=True,
    help="The time that one check or plot may take.",
)
def command(port: int, host: str, allow_host: tuple[str, ...], seconds: int) -> None:
    """Serve a page on which to explore, check and grade.

    The page needs no internet. It has no login, so only this machine can reach it unless --host says otherwise.

    \b
    Examples:
      pacsym serve
      pacsym serve --port 9000
    """
    from pacsym.web.guards import LOOPBACK_NAMES
    from pacsym.web.server import serve

    def announce(address: str) -> None:
        click.echo(f"Open {address} in a browser. Ctrl-C stops the server.")
        if host not in LOOPBACK_NAMES:
            click.echo(f"warning: anyone who can reach {host} can use this page and this machine's time", err=True)

    with contextlib.suppress(KeyboardInterrupt):
        signal.signal(signal.SIGINT, signal.default_int_handler)  # from here on, Ctrl-C is the way to finish
        serve(host, port, allow_host, seconds, announce)
