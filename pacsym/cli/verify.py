"""`pacsym verify`."""

from pathlib import Path

import click

from pacsym.cli.options import json_option
from pacsym.cli.output import finish, shown


@click.command(short_help="Replay a certificate with the kernel alone.")
@click.argument("certificate")
@json_option
def command(certificate: str, as_json: bool) -> None:
    """Replay CERTIFICATE with the kernel alone, and print the theorem and its premises.

    The JSON output of derive, prove or check will do as well. A certificate that does not hold exits with status 2.

    \b
    Example:
      pacsym derive rectangle --json > rectangle.json
      pacsym verify rectangle.json
    """
    from pacsym.prover.verify import verify

    verified = verify(certificate if certificate == "-" else Path(certificate))
    finish("proved", shown(verified, as_json))
