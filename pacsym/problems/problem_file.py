"""The top of a problem file. Each method of proof reads its own table."""

from dataclasses import replace
from typing import cast, get_args

from pacsym.problems.declarations import MAX_NAME_CHARACTERS, Declarations
from pacsym.problems.guarantee import Guarantee
from pacsym.problems.methods import METHODS
from pacsym.problems.methods.proof import Proof
from pacsym.problems.problem import Problem
from pacsym.problems.toml_tables import TomlTable, read_toml

FORMAT_VERSION = 1

_KEYS = ("format", "title", "learner", "source", "guarantee", "parameters")


def parse_problem(text: str, name: str) -> Problem:
    """The problem as the file declares it: defaults are noted on its parameters, but not yet substituted."""
    top = read_toml(text, name)
    version = top.get("format", FORMAT_VERSION)
    if type(version) is not int or version != FORMAT_VERSION:
        top.refuse("format", f"this pacsym reads format {FORMAT_VERSION}, not {repr(version)[:20]}")
    top.allow_only((*_KEYS, *METHODS))
    title = top.text("title", limit=MAX_NAME_CHARACTERS)
    if not title:
        top.refuse("title", "the title is empty")
    methods = [METHODS[key] for key in top.values if key in METHODS]
    if not methods:
        *others, last = [f"[[{key}]]" if method.most_tables > 1 else f"[{key}]" for key, method in METHODS.items()]
        top.refuse(None, f"there is no proof; add {', '.join(others)} or {last}")
    guarantee = cast(Guarantee, top.text("guarantee", methods[0].usual_guarantee if len(methods) == 1 else "error"))
    if guarantee not in get_args(Guarantee):
        top.refuse("guarantee", f"guarantee is one of {', '.join(get_args(Guarantee))}, not {guarantee[:40]!r}")
    file = Declarations(top)
    proofs = tuple(_read_proof(method, top, file, guarantee) for method in methods)
    learner, source = top.text("learner", ""), top.text("source", "")
    return Problem(name, title, learner, source, file.parameters, proofs, guarantee=guarantee)


def _read_proof(method: type[Proof], top: TomlTable, file: Declarations, guarantee: Guarantee) -> Proof:
    tables = top.tables(method.name, method.most_tables)
    for table in tables:
        for key in table.values:
            if key in _KEYS or key in METHODS:
                table.refuse(key, f"{key} belongs at the top of the file, before the first table")
        table.allow_only((*method.keys, "premise"))
    grounds = " ".join(filter(None, [table.text("premise", "") for table in tables]))
    return replace(method.read(tables, file), guarantee=guarantee, grounds=grounds)
