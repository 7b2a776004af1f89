"""`pacsym steps`."""

from typing import Any

import click

from pacsym.cli.options import assume_option, json_option, rename_option, set_option
from pacsym.cli.output import finish, shown
from pacsym.files import read_text


@click.command("steps")
@click.argument("file")
@click.option("--problem", metavar="PROBLEM", help="Judge the final bound too, for this built-in or problem file.")
@set_option
@assume_option
@rename_option
@json_option
def command(file: str, as_json: bool, **options: Any) -> None:
    """Find the wrong line in a written derivation.

    FILE is LaTeX, Markdown, plain text or a Jupyter notebook, whole or a fragment. Give - for standard input.

    \b
    Examples:
      pacsym steps solution.tex --problem rectangle
      pacsym steps notes.md --assume 'delta < 1/4' --json
    """
    text = read_text(file, is_judged=True)

    from pacsym.written.check_steps import check_steps

    report = check_steps(text, **options)
    finish(report.status, shown(report, as_json))
