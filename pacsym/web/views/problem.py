"""The problem that an address names. It is a built-in one or the text in the address, and never a path."""

import contextlib
import re
from functools import lru_cache
from typing import Any

from pacsym.document.html import words_html
from pacsym.errors import InputError
from pacsym.problems.library import builtin_names, builtin_text, load_problem, problem_from_text
from pacsym.problems.problem import Problem
from pacsym.problems.question import ask
from pacsym.web.state import OWN, State

_USUAL_VALUES = {"n": "9", "H": "1000", "letters": "2"}
_FALLBACKS = ("3", "1/4", "1/10", "1", "10", "1000")


def describe(state: State) -> dict[str, Any]:
    """What the controls for choosing a problem need. It does not depend on the parameters' values being good."""
    problem = _declared(state.about())
    examples = example_values(problem)
    parameters = [
        {
            "name": (name := parameter.variable.name),
            "letter": words_html((parameter.variable,)),
            "meaning": parameter.meaning,
            "default": None if parameter.value is None else words_html((parameter.value,)),
            "example": examples.get(name),
        }
        for parameter in problem.parameters
    ]
    return {
        "title": problem.title,
        "parameters": parameters,
        "proofs": [proof.name for proof in problem.proofs],
        "file": builtin_text(problem.name) if problem.builtin else None,
    }


def chosen_problem(state: State) -> Problem:
    """Values for letters that the problem lacks are left over from another problem, and are passed over."""
    problem, values = _declared(state.about()), []
    for name, value in state.each_under("set."):
        with contextlib.suppress(InputError):
            values.append((problem.parameter_named(name).variable.name, value))
    return ask(problem, values).problem


def numeric_problem(state: State) -> Problem:
    """The chosen problem, with an example value for each parameter that is still a letter."""
    problem = chosen_problem(state)
    return ask(problem, example_values(problem)).problem


def chosen_proof(problem: Problem, state: State) -> str | None:
    """None for the first."""
    return state["proof"] if any(proof.name == state["proof"] for proof in problem.proofs[1:]) else None


def renaming(state: State) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in re.split("[,;]", state["rename"]) if pair.strip()]
    if not all(typed.strip() and meant.strip() for typed, _, meant in pairs):
        raise InputError("a renaming is written TYPED=MEANT, as in e=eps, d=delta")
    return {typed.strip(): meant.strip() for typed, _, meant in pairs}


def example_values(problem: Problem) -> dict[str, str]:
    values: dict[str, str] = {}
    for name in (parameter.variable.name for parameter in problem.open_parameters):
        for value in (_USUAL_VALUES.get(name, _FALLBACKS[0]), *_FALLBACKS):
            with contextlib.suppress(InputError):
                problem.with_values([*values.items(), (name, value)])
                values[name] = value
                break
    return values


@lru_cache(32)
def _declared(state: State) -> Problem:
    name = state["problem"]
    if name == OWN:
        return problem_from_text(state["variant"], "your variant")
    if name not in builtin_names():
        raise InputError(f"there is no built-in problem called {name[:60]!r}; choose one from the list")
    return load_problem(name)
