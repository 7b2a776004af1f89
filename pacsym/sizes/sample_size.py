"""The public question: given two of ε, δ and m, what is the third?"""

import math
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias, overload

from pacsym.errors import InputError, TooLarge
from pacsym.numeric.decimals import Scaled, to_fraction
from pacsym.problems.library import load_problem
from pacsym.problems.parameters import require_values
from pacsym.problems.problem import Problem
from pacsym.sizes.explanation import explanation
from pacsym.sizes.inputs import is_list, listed, read_count, read_digits, read_method, read_probability
from pacsym.sizes.ladder import METHODS, Ladder, Solution, saving
from pacsym.sizes.limits import MAX_ROWS
from pacsym.sizes.results import Rung, SampleSize, SizeTable
from pacsym.sizes.thresholds import Question

Number: TypeAlias = int | float | Fraction | Decimal | str
Numbers: TypeAlias = Number | Iterable[Number]
Source: TypeAlias = str | os.PathLike[str] | Problem


@overload
def sample_size(
    problem: Source,
    *,
    eps: Number | None = None,
    delta: Number | None = None,
    m: Number | None = None,
    method: str | None = None,
    proof: str | None = None,
    digits: int = 6,
    explain: bool = False,
    parameters: Mapping[str, Number] | None = None,
    **values: Number,
) -> SampleSize: ...
@overload
def sample_size(problem: Source, **lists: Any) -> SampleSize | SizeTable: ...
def sample_size(
    problem: Source,
    *,
    eps: Numbers | None = None,
    delta: Numbers | None = None,
    m: Numbers | None = None,
    method: str | None = None,
    proof: str | None = None,
    digits: int = 6,
    explain: bool = False,
    parameters: Mapping[str, Numbers] | None = None,
    **values: Any,
) -> SampleSize | SizeTable:
    """Given two of `eps`, `delta` and `m`, the third: the least m, or the least ε or δ of `digits` digits.

    `method` is "textbook", "union", "binomial" or "best". Without one, the answer is the textbook's and `.ladder`
    holds every method that applies. `proof` keeps to one of the problem's proofs, and `explain` adds the working.
    A list in place of any number gives a table, with a row for each combination.

    >>> sample_size("monomial", eps="0.01", delta="0.01", n=9, method="textbook").m
    13492
    """
    if sum(value is not None for value in (eps, delta, m)) != 2:
        raise InputError("give exactly two of eps, delta and m, and the third is worked out")
    if twice := set(values) & set(parameters or {}):
        raise InputError(f"{min(twice)} is given twice")
    settings = {**(parameters or {}), **values}
    methods = METHODS if method is None else (read_method(method),)
    digits = read_digits(digits)
    columns = {name: listed(value, name) for name, value in settings.items()}
    counts, errors, risks = listed(m, "m"), listed(eps, "eps"), listed(delta, "delta")
    if math.prod(map(len, [*columns.values(), counts, errors, risks])) > MAX_ROWS:
        raise TooLarge(f"a table can have at most {MAX_ROWS:,} rows")

    # Everything is read before anything is solved, so that a bad value in a list is refused at once.
    declared = load_problem(problem)
    questions = [
        Question(one_eps, one_delta, one_m, digits)
        for one_m, one_eps, one_delta in product(
            [None] if m is None else map(read_count, counts),
            [None] if eps is None else [read_probability(value, "eps") for value in errors],
            [None] if delta is None else [read_probability(value, "delta") for value in risks],
        )
    ]
    problems = [_instance(declared, dict(zip(columns, row, strict=True))) for row in product(*columns.values())]
    is_table = any(map(is_list, (eps, delta, m, *settings.values())))
    rows = [_answer(Ladder(one, proof, question), methods, explain) for one in problems for question in questions]
    if not any(rung.value is not None for row, _ in rows for rung in row.ladder.values()) and rows[0][1]:
        raise TooLarge(rows[0][1])
    return SizeTable(tuple(row for row, _ in rows)) if is_table else rows[0][0]


def _instance(declared: Problem, settings: Mapping[str, object]) -> Problem:
    """The problem with every parameter set, and with its own conditions checked."""
    if declared.builtin and all(type(value) in (int, str) for value in settings.values()):
        return _builtin_instance(declared, tuple(settings.items()))
    return _checked(load_problem(declared, settings))


@lru_cache(maxsize=128)
def _builtin_instance(declared: Problem, settings: tuple[tuple[str, object], ...]) -> Problem:
    return _checked(load_problem(declared, dict(settings)))


def _checked(problem: Problem) -> Problem:
    require_values(problem)
    if not problem.builtin:
        from pacsym.problems.methods import require_sound  # loads the prover, which a built-in problem can do without

        require_sound(problem)
    return problem


def _answer(ladder: Ladder, methods: tuple[str, ...], explain: bool) -> tuple[SampleSize, str]:
    """The answer, and the limit that its first method is past, if any."""
    problem, question = ladder.problem, ladder.question
    solutions = {method: ladder.solution(method) for method in methods if len(methods) == 1 or ladder.applies(method)}
    textbook = solutions["textbook"].value if "textbook" in solutions and len(methods) > 1 else None
    rungs = {method: _rung(method, solution, textbook, question, explain) for method, solution in solutions.items()}
    floor = ladder.floor(solutions["best"]) if "best" in solutions else None
    numbers: dict[str, Any] = {
        "eps": None if question.eps is None else to_fraction(question.eps),
        "delta": None if question.delta is None else to_fraction(question.delta),
        "m": question.m,
        question.unknown: rungs[methods[0]].value,
    }
    size = SampleSize(
        problem=problem.name,
        title=problem.title,
        parameters={one.variable.name: one.value for one in problem.parameters if one.value is not None},
        unknown=question.unknown,
        method=methods[0],
        ladder=rungs,
        at_least=floor.m if floor else None,
        hard_distribution=floor.distribution if floor else None,
        **numbers,
    )
    first = solutions[methods[0]]
    return size, first.remark if first.past_limit else ""


def _rung(method: str, solution: Solution, textbook: int | Scaled | None, question: Question, explain: bool) -> Rung:
    bound, value = solution.bound, solution.value
    working = explanation(bound, question, value) if explain and value is not None else ()
    saved = None if value is None or textbook is None else saving(value, textbook)
    shown = Decimal(f"{value.digits}e{value.exponent}") if isinstance(value, Scaled) else value
    return Rung(method, bound.proof.name, shown, saved, solution.remark, bound.condition, working)
