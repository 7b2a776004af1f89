"""Options and output that several commands share."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from pacsym.errors import InputError
from pacsym.files import write_atomically

if TYPE_CHECKING:
    from pacsym.document.result import Result

_EXIT_STATUS = {"valid": 0, "proved": 0, "ok": 0, "invalid": 1, "refuted": 1, "wrong": 1, "unknown": 3}
_COLOURS = {0: "green", 1: "red", 3: "yellow"}
_EXAMPLES = {"--set": "n=9", "--rename": "e=eps", "--points": "same=4,looser=2.5"}

# A formula may begin with a minus sign, which must not be taken for an option.
FORMULA_ARGUMENT = {"ignore_unknown_options": True}


def read_pairs(_context: click.Context, option: click.Parameter, settings: Iterable[str]) -> dict[str, str]:
    flag, values = option.opts[0], dict[str, str]()
    for setting in settings:
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals and value):
            raise InputError(f"{flag} takes {option.metavar}, as in {flag} {_EXAMPLES[flag]}, not {setting!r}")
        if name in values:
            raise InputError(f"{flag} gives {name} twice")
        values[name] = value
    return values


set_option = click.option(
    "--set", "parameters", multiple=True, metavar="NAME=VALUE", callback=read_pairs, help="Give a parameter a value."
)
assume_option = click.option(
    "--assume", multiple=True, metavar="CONDITION", help="A condition, such as 'delta < 1/4' or 'n integer'."
)
rename_option = click.option(
    "--rename", multiple=True, metavar="OLD=NEW", callback=read_pairs, help="Read a symbol as another: e=eps."
)
certificate_option = click.option(
    "--certificate", type=click.Path(dir_okay=False, path_type=Path), help="Save the proof's certificate to this file."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."
)


def as_json_text(result: Mapping[str, Any]) -> str:
    return json.dumps(result, ensure_ascii=False, indent=2)


def shown(result: "Result", as_json: bool) -> str:
    return as_json_text(result.to_dict()) if as_json else result.text()


def emit(text: str, output: Path | None = None) -> None:
    """Print a result, or save it."""
    if output is None:
        click.echo(text)
    else:
        write_atomically(output, (text.rstrip("\n") + "\n").encode())


def save_certificate(certificate: Mapping[str, Any] | None, path: Path | None) -> None:
    if path is not None and certificate is not None:
        emit(as_json_text(certificate), path)
    elif path is not None:
        click.echo(f"{path} was not written: without a proof there is no certificate", err=True)


def finish(status: str, text: str) -> NoReturn:
    """Print a verdict, with its status word in colour on a terminal, and exit with the status that goes with it."""
    code = _EXIT_STATUS[status]
    if not os.environ.get("NO_COLOR"):
        word = status.capitalize()
        styled = click.style(word, fg=_COLOURS[code], bold=True)
        text = "\n".join(styled + line[len(word) :] if line.startswith(word) else line for line in text.split("\n"))
    click.echo(text)
    sys.exit(code)
