"""A typed bound as it is read, the verdict on it, and the verdict on each line of a derivation."""

import contextlib
from typing import Any

from markupsafe import Markup

from pacsym.bounds.answer import read_answer
from pacsym.bounds.check import check
from pacsym.bounds.verdict import Verdict
from pacsym.errors import InputError
from pacsym.notation.print import range_text
from pacsym.problems.problem import Problem
from pacsym.terms import DELTA, EPS, variables
from pacsym.web.state import State
from pacsym.web.views.mathml import Setter
from pacsym.web.views.problem import chosen_problem, renaming
from pacsym.written.check_steps import check_steps


def reading(state: State) -> dict[str, Any]:
    answer = read_answer(state["answer"], chosen_problem(state), renaming(state))
    return {"formula": Setter().display(answer.shown), "notes": answer.notes}


def readings(state: State, answers: tuple[str, ...]) -> list[Markup | None]:
    """Each of a class's answers as it is read, where it is one formula."""
    problem, shown = chosen_problem(state), dict.fromkeys(answers)
    for answer in filter(None, answers):
        with contextlib.suppress(InputError):
            shown[answer] = Setter().display(read_answer(answer, problem, renaming(state)).shown)
    return [shown[answer] for answer in answers]


def question(state: State) -> tuple[Problem, dict[str, Any]]:
    """The problem, and the options that `check`, `check_steps` and `grade` have in common."""
    assume = [condition for condition in state["assume"].split(";") if condition.strip()]
    return chosen_problem(state), {"assume": assume, "rename": renaming(state)}


def verdict(state: State) -> dict[str, Any]:
    problem, options = question(state)
    eps, delta = state["question.eps"] or None, state["question.delta"] or None
    result = check(problem, state["answer"], eps=eps, delta=delta, **options)
    curve = result.bound is not None and result.growth is None and bool({EPS, DELTA} & set(variables(result.bound)))
    if not curve or options["assume"] or eps or delta:
        return _verdict(result)
    # The plot passes through the witness, where that is at everyday values.
    values = result.witness.values if result.witness and result.witness.command else {}
    fields = {name if name in ("eps", "delta") else f"set.{name}": str(values[name]) for name in values if name != "m"}
    return _verdict(result) | {"plot": state.changed(kind="ladder", against="delta", **fields)}


def steps(state: State) -> dict[str, Any]:
    problem, options = question(state)
    report = check_steps(state["steps"], None if state["alone"] else problem, **options)
    source, starts = state["steps"].split("\n"), report.starts
    rows = [
        {
            "label": "start" if step in starts else step.status,
            "step": step,
            "formula": None if step.formula is None else Setter().display(step.formula),
            "typed": source[step.line - 1].strip() if step.cell is None and step.line <= len(source) else "",
        }
        for step in report.rows
    ]
    return {
        "outcome": report.status,
        "summary": report.summary,
        "rows": rows,
        "range": report.range,
        "notes": report.notes,
        "verdict": report.verdict and _verdict(report.verdict),
    }


def _verdict(result: Verdict) -> dict[str, Any]:
    return {
        "outcome": result.status,
        "statement": Setter().inline(result.statement),
        "feedback": result.feedback,
        "range": range_text(result.range),
        "comparison": result.comparison,
        "hints": result.hints,
        "premises": [premise.name for premise in result.theorem.premises] if result.theorem else [],
        "command": result.witness and result.witness.command,
    }
