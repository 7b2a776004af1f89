"""`pacsym steps`."""

import click

from pacsym.cli.common import as_json_text, assume_option, finish, json_option, rename_option, set_option
from pacsym.files import read_text


@click.command("steps")
@click.argument("file")
@click.option("--problem", metavar="PROBLEM", help="Judge the final bound too, for this built-in or problem file.")
@set_option
@assume_option
@rename_option
@json_option
def command(
    file: str,
    problem: str | None,
    settings: dict[str, str],
    assume: tuple[str, ...],
    rename: dict[str, str],
    as_json: bool,
) -> None:
    """Find the wrong line in a written derivation.

    FILE is LaTeX, Markdown, plain text or a Jupyter notebook, whole or a fragment. Give - for standard input.

    \b
    Examples:
      pacsym steps solution.tex --problem rectangle
      pacsym steps notes.md --assume 'delta < 1/4' --json
    """
    text = read_text(file, is_judged=True)

    from pacsym.written.check_steps import check_steps

    report = check_steps(text, problem, assume, rename=rename, parameters=settings)
    finish(report.status, as_json_text(report.to_dict()) if as_json else report.text())
