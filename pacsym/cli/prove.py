"""`pacsym prove`."""

from pathlib import Path

import click

from pacsym.cli.common import (
    FORMULA_ARGUMENT,
    as_json_text,
    assume_option,
    certificate_option,
    finish,
    json_option,
    rename_option,
    save_certificate,
)


@click.command(context_settings=FORMULA_ARGUMENT, short_help="Prove or refute a claim.")
@click.argument("claim")
@assume_option
@rename_option
@certificate_option
@json_option
def command(
    claim: str, assume: tuple[str, ...], rename: dict[str, str], certificate: Path | None, as_json: bool
) -> None:
    """Prove or refute an inequality, an equation, or an implication between them.

    \b
    Examples:
      pacsym prove '1 - x <= e^(-x)'
      pacsym prove '(1-x)^m <= exp(-m x)' --assume '0 <= x <= 1' --assume 'm >= 0'
    """
    from pacsym.prover.prove import prove

    outcome = prove(claim, assume, rename=rename)
    save_certificate(outcome.certificate, certificate)
    finish(outcome.status, as_json_text(outcome.to_dict()) if as_json else outcome.text())
