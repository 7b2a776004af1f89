"""pacsym list"""

from typing import TYPE_CHECKING, Any

import click

from pacsym.cli.options import json_option
from pacsym.cli.output import as_json_text, emit

if TYPE_CHECKING:
    from pacsym.problems.problem import Problem


@click.command("list", short_help="Show the built-in problems.")
@click.argument("name", required=False)
@json_option
def command(name: str | None, as_json: bool) -> None:
    """Show the built-in problems, or print the file of the one called NAME.

    \b
    Examples:
      pacsym list
      pacsym list rectangle > mine.toml
    """
    from pacsym.problems.library import builtin_names, builtin_text, load_problem

    text = None if name is None else builtin_text(name)
    problems = [load_problem(each) for each in builtin_names() if name in (None, each)]
    if as_json:
        emit(as_json_text({"problems": [_entry(problem) for problem in problems]}))
    else:
        emit(_table(problems) if text is None else text.rstrip("\n"))


def _entry(problem: "Problem") -> dict[str, Any]:
    from pacsym.notation.print import to_sympy_text

    return {
        "name": problem.name,
        "title": problem.title,
        "source": problem.source,
        "parameters": {parameter.variable.name: parameter.meaning for parameter in problem.parameters},
        "proofs": {proof.name: to_sympy_text(proof.closed_form) for proof in problem.proofs},
    }


def _table(problems: list["Problem"]) -> str:
    from pacsym.document.blocks import Document, Table, TableRow, as_cells
    from pacsym.document.text import render_text

    rows = []
    for problem in problems:
        parameters = ", ".join(parameter.variable.name for parameter in problem.parameters)
        proofs = ", ".join(proof.name for proof in problem.proofs)
        rows.append(TableRow(as_cells(problem.name, parameters, proofs, problem.title)))
    return render_text(Document((Table(as_cells("Name", "Parameters", "Proofs", "Title"), tuple(rows)),)))
