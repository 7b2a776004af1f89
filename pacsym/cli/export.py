"""pacsym export"""

import re
from pathlib import Path
from typing import Any

import click

from pacsym.cli.options import json_option, output_option, set_option
from pacsym.cli.output import as_json_text, emit, require_text_destination


@click.command(short_help="Write a proof as a file that Coq can check.")
@click.argument("source", metavar="PROBLEM|CERTIFICATE.json")
@click.option("--to", "target", type=click.Choice(["coq"]), default="coq", show_default=True, help="The proof checker.")
@set_option
@click.option("--proof", metavar="NAME", help="Which of the problem's proofs. The first, unless given.")
@click.option("--eps", metavar="E", help="With --delta, also prove the textbook sample size.")
@click.option("--delta", metavar="D", help="With --eps, also prove the textbook sample size.")
@output_option
@json_option
def command(source: str, target: str, output: Path | None, as_json: bool, **options: Any) -> None:
    """Write a proof as one file that Coq can check.

    The proof is a problem's derivation, or a certificate saved by derive, prove or check.

    \b
    Examples:
      pacsym export rectangle --to coq --eps 0.05 --delta 0.05 -o rectangle.v
      pacsym export certificate.json -o claim.v
      coqc rectangle.v
    """
    from pacsym.export.coq import to_coq

    require_text_destination(output, source, "end the name in .v")
    script = to_coq(source, **options)
    emit(as_json_text({"to": target, "script": script}) if as_json else script.rstrip("\n"), output)
    if output is not None and not as_json and not re.fullmatch(r"[^\W\d][\w']*\.v", output.name):
        click.echo("warning: coqc needs a file name of letters, digits and _ that ends in .v, as in proof.v", err=True)
