"""`pacsym prove`."""

from pathlib import Path
from typing import Any

import click

from pacsym.cli.options import FORMULA_ARGUMENT, assume_option, certificate_option, json_option, rename_option
from pacsym.cli.output import finish, save_certificate, shown


@click.command(context_settings=FORMULA_ARGUMENT, short_help="Prove or refute a claim.")
@click.argument("claim")
@assume_option
@rename_option
@certificate_option
@json_option
def command(certificate: Path | None, as_json: bool, **options: Any) -> None:
    """Prove or refute an inequality, an equation, or an implication between them.

    \b
    Examples:
      pacsym prove '1 - x <= e^(-x)'
      pacsym prove '(1-x)^m <= exp(-m x)' --assume '0 <= x <= 1' --assume 'm >= 0'
    """
    from pacsym.prover.prove import prove

    outcome = prove(**options)
    save_certificate(outcome.certificate, certificate)
    finish(outcome.status, shown(outcome, as_json))
