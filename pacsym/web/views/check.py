"""A typed bound as it is read, the verdict on it, and the verdict on each line of a derivation."""

from typing import Any

from pacsym.bounds.answer import read_answer
from pacsym.bounds.check import check
from pacsym.document.html import render_html, words_html
from pacsym.problems.problem import Problem
from pacsym.terms import DELTA, EPS, variables
from pacsym.web.state import State
from pacsym.web.views.problem import chosen_problem, renaming
from pacsym.written.check_steps import check_steps


def reading(state: State) -> dict[str, Any]:
    answer = read_answer(state["answer"], chosen_problem(state), renaming(state))
    return {"formula": words_html((answer.shown,)), "notes": answer.notes}


def question(state: State) -> tuple[Problem, dict[str, Any]]:
    """The problem, and the options that `check`, `check_steps` and `grade` have in common."""
    assume = [condition for condition in state["assume"].split(";") if condition.strip()]
    return chosen_problem(state), {"assume": assume, "rename": renaming(state)}


def verdict(state: State) -> dict[str, Any]:
    problem, options = question(state)
    eps, delta = state["question.eps"] or None, state["question.delta"] or None
    result = check(problem, state["answer"], eps=eps, delta=delta, **options)
    view = {"html": render_html(result.brief_document())}
    curve = result.bound is not None and result.growth is None and bool({EPS, DELTA} & set(variables(result.bound)))
    if not curve or options["assume"] or eps or delta:
        return view
    # The plot passes through the witness, where that is at everyday values.
    values = result.witness.values if result.witness and result.witness.command else {}
    fields = {name if name in ("eps", "delta") else f"set.{name}": str(values[name]) for name in values if name != "m"}
    return view | {"plot": state.changed(kind="ladder", against="delta", **fields)}


def steps(state: State) -> dict[str, Any]:
    problem, options = question(state)
    report = check_steps(state["steps"], None if state["alone"] else problem, **options)
    return {"html": render_html(report.document_under(state["steps"]))}
