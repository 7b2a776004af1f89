"""pacsym derive"""

from pathlib import Path
from typing import Any

import click

from pacsym.cli.options import certificate_option, json_option, output_option, proof_option, set_option
from pacsym.cli.output import as_json_text, emit, require_text_destination
from pacsym.errors import InputError

_FORMAT_OF_SUFFIX = {".tex": "latex", ".md": "markdown", ".json": "json"}


@click.command("derive", short_help="Derive a bound on m, with every step checked.")
@click.argument("problem")
@set_option
@proof_option
@click.option(
    "--format",
    "kind",
    type=click.Choice(["text", "latex", "markdown", "json"]),
    help="The default is text, or what the suffix of the output file says.",
)
@click.option("--standalone", is_flag=True, help="A whole LaTeX document, not a fragment.")
@click.option(
    "--form",
    type=click.Choice(["success", "failure"]),
    default="success",
    show_default=True,
    help="Bound the probability of success from below, or of failure from above.",
)
@click.option("--strict", is_flag=True, help="Solve for m with < and >.")
@click.option("--detail", type=click.Choice(["full", "brief"]), default="full", show_default=True)
@click.option("--at", metavar="eps=E,m=M", help="Show the value of each line. Give delta too to see if m suffices.")
@certificate_option
@json_option
@output_option
def command(
    problem: str,
    kind: str | None,
    standalone: bool,
    certificate: Path | None,
    output: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Derive the bound on m for PROBLEM, a built-in name or a problem file.

    \b
    Examples:
      pacsym derive rectangle
      pacsym derive monomial --set n=9 --format latex --standalone -o monomial.tex
      pacsym derive rectangle --form failure --at eps=0.05,m=351
    """
    from pacsym.derivation.derive import derive
    from pacsym.kernel.certificate import to_certificate

    kind = _output_format(kind, as_json, standalone, output)
    require_text_destination(output, problem, "for a PDF, give --standalone -o NAME.tex and run pdflatex on that")
    require_text_destination(certificate, problem, "end the certificate's name in .json")
    if output and certificate and output.resolve() == certificate.resolve():
        raise InputError("the output and the certificate must be different files")
    derivation = derive(problem, **options)
    if certificate is not None:
        emit(as_json_text(to_certificate(derivation.theorem)), certificate)
    if kind == "json":
        emit(as_json_text(derivation.to_dict()), output)
    elif kind == "latex":
        emit(derivation.latex(standalone), output)
    else:
        emit(derivation.markdown() if kind == "markdown" else derivation.text(), output)


def _output_format(kind: str | None, as_json: bool, standalone: bool, output: Path | None) -> str:
    asked = {name for name in (kind, as_json and "json", standalone and "latex") if isinstance(name, str)}
    if len(asked) > 1:
        raise InputError(f"the options ask for both {' and '.join(sorted(asked))}; --standalone goes with latex only")
    return asked.pop() if asked else _FORMAT_OF_SUFFIX.get(output.suffix.lower() if output else "", "text")
