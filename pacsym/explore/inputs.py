"""The arguments that `simulate` and `plot` share."""

import os
from collections.abc import Mapping
from fractions import Fraction

from pacsym.errors import InputError, TooLarge
from pacsym.notation.print import to_text
from pacsym.notation.read.numbers import read_fraction
from pacsym.numeric.decimals import number_text
from pacsym.problems.library import load_problem
from pacsym.problems.parameters import require_values
from pacsym.problems.problem import Problem

MAX_M = 10**12
MAX_TRIALS = 10**9
MAX_SEED = 2**64
SMALLEST_SIMULATED = Fraction(1, 10**9)  # an example has 53 bits, which must be fine beside ε
SMALLEST_PLOTTED = Fraction(1, 10**100)
LARGEST_PLOTTED = 10**250  # m, which must stay a float


def closed_problem(
    problem: str | os.PathLike[str] | Problem, parameters: Mapping[str, object] | None, values: Mapping[str, object]
) -> Problem:
    """The problem with a value for every parameter."""
    if twice := values.keys() & (parameters or {}).keys():
        raise InputError(f"{min(twice)} is given twice")
    closed = load_problem(problem, {**(parameters or {}), **values})
    require_values(closed)
    return closed


def read_probability(value: object, name: str, smallest: Fraction | int = 0) -> Fraction:
    number = read_fraction(value, name)
    if not 0 < number < 1:
        raise InputError(f"{name} must lie strictly between 0 and 1, and it is {number_text(number)[:40]}")
    if number < smallest:
        raise TooLarge(f"{name} must be at least {number_text(smallest)} here; `pacsym m` goes further")
    return number


def read_whole(value: object, name: str, least: int, most: int) -> int:
    number = read_fraction(value, name)
    if number.denominator != 1 or not least <= number <= most:
        limit = f"{most:,}" if most <= MAX_SEED else number_text(most)
        raise InputError(f"{name} must be a whole number from {least} to {limit}, not {number_text(number)[:40]}")
    return int(number)


def stated_values(problem: Problem, **values: Fraction | int) -> str:
    """Such as "n = 9, ε = 0.05, m = 351"."""
    letters = {"eps": "ε", "delta": "δ"}
    given = [f"{to_text(p.variable)} = {to_text(p.value)}" for p in problem.parameters if p.value is not None]
    return ", ".join(given + [f"{letters.get(name, name)} = {number_text(value)}" for name, value in values.items()])
