"""`pacsym check`."""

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
    set_option,
)
from pacsym.cli.destination import require_text_destination


@click.command(context_settings=FORMULA_ARGUMENT, short_help="Decide whether a bound is true.")
@click.argument("problem")
@click.argument("answer")
@set_option
@assume_option
@click.option("--eps", metavar="E", help="Judge at this ε alone.")
@click.option("--delta", metavar="D", help="Judge at this δ alone.")
@rename_option
@certificate_option
@json_option
def command(
    problem: str,
    answer: str,
    settings: dict[str, str],
    assume: tuple[str, ...],
    eps: str | None,
    delta: str | None,
    rename: dict[str, str],
    certificate: Path | None,
    as_json: bool,
) -> None:
    """Decide whether the bound ANSWER is true for PROBLEM, and compare it with the derived bound.

    \b
    Examples:
      pacsym check rectangle 'm >= (4/eps) ln(2/delta)'
      pacsym check monomial '2n e^{-m\\epsilon/2n} < \\delta'
      pacsym check rectangle 200 --eps 0.05 --delta 0.05
    """
    from pacsym.bounds.check import check

    require_text_destination(certificate, problem, "end the name in .json")
    verdict = check(problem, answer, assume=assume, eps=eps, delta=delta, rename=rename, parameters=settings)
    if certificate is not None:
        save_certificate(verdict.certificate, certificate)
    finish(verdict.status, as_json_text(verdict.to_dict()) if as_json else verdict.text())
