"""The derivation of a problem's bound, and its numbers at one ε and δ."""

from collections.abc import Iterator
from typing import Any

from pacsym.derivation.derive import Derivation, Step, derive
from pacsym.document.aligned import typeset_width
from pacsym.document.blocks import Chain, Display, Equivalences, Paragraph, Row
from pacsym.errors import InputError
from pacsym.explore.inputs import (
    LARGEST_PLOTTED,
    SMALLEST_PLOTTED,
    SMALLEST_SIMULATED,
    read_probability,
    read_whole,
    stated_values,
)
from pacsym.explore.lines import numeric_lines
from pacsym.problems.simulation.settings import DISTRIBUTIONS, choose_setting
from pacsym.sizes.results import exact_text
from pacsym.sizes.sample_size import sample_size
from pacsym.web.state import State
from pacsym.web.views.mathml import Setter
from pacsym.web.views.problem import chosen_problem, chosen_proof, numeric_problem

_WIDEST_LEFT = 24  # in digits; a longer left side is not worth aligning


def derivation(state: State) -> dict[str, Any]:
    problem = chosen_problem(state)
    options: Any = {"form": state["form"], "detail": state["detail"]}
    result = derive(problem, proof=chosen_proof(problem, state), **options)
    return {"blocks": list(_blocks(result)), "latex": result.latex()}


def numbers(state: State) -> dict[str, Any]:
    problem, setter = numeric_problem(state), Setter()
    eps, delta = read_probability(state["eps"], "ε"), read_probability(state["delta"], "δ")
    size = sample_size(problem, eps=eps, delta=delta)
    longest = max(rung.value for rung in size.ladder.values() if isinstance(rung.value, int))
    ladder = [
        {
            "method": method,
            "m": exact_text(rung.value),
            "share": rung.value and 100 * rung.value // longest,
            "condition": setter.inline(rung.condition),
            "remark": rung.remark,
        }
        for method, rung in size.ladder.items()
    ]
    view = {
        "values": stated_values(problem),
        "ladder": ladder,
        "at_least": exact_text(size.at_least),
        "meets": size.at_least == size.ladder["best"].value,
        "hard_distribution": size.hard_distribution,
    }
    if min(eps, delta) < SMALLEST_PLOTTED or longest > LARGEST_PLOTTED:
        return view
    m = read_whole(state["m"] or size.m, "m", 0, LARGEST_PLOTTED)
    lines = [line for proof in problem.proofs for line in numeric_lines(problem, proof)]
    slack = [{"label": line.label, "term": setter.inline(line.term), "value": line.at_most(eps, m)} for line in lines]
    drawable = []
    for name in DISTRIBUTIONS if eps >= SMALLEST_SIMULATED else ():
        try:
            drawable += [name] * (choose_setting(problem, name, eps, 1).why_not_drawable is None)
        except InputError:
            continue
    return view | {"m": m, "slack": slack, "drawable": drawable}


def _blocks(result: Derivation) -> Iterator[dict[str, Any]]:
    page = result.page
    setter, steps = Setter(page.typesetter.signs), iter(result.steps)
    for block in page.blocks:
        if isinstance(block, Paragraph):
            yield {"kind": "paragraph", **vars(block), "words": setter.words(block.words)}
        elif isinstance(block, Display):
            yield {"kind": "display", "formula": setter.display(block.formula, end=block.punctuation)}
        elif isinstance(block, Chain | Equivalences):
            chain = isinstance(block, Chain)
            lefts = [row.relation.left for row in block.rows[: 1 if chain else None]]
            rows = [
                _row(setter, row, next(steps) if row.number else None, with_left=index < len(lefts))
                for index, row in enumerate(block.rows)
            ]
            width = min(_WIDEST_LEFT, max(typeset_width(left, page.typesetter) for left in lefts))
            yield {"kind": "chain" if chain else "equivalences", "rows": rows, "left_width": width}


def _row(setter: Setter, row: Row, step: Step | None, with_left: bool) -> dict[str, Any]:
    sides = {"left": setter.display(row.relation.left) if with_left else "", "right": setter.continued(row.relation)}
    if step is None:
        return sides
    return sides | {
        "number": row.number,
        "reason": setter.words(row.reason),
        "remark": setter.words(row.remark),
        "statement": setter.inline(step.statement),
        "rule": step.rule,
        "conditions": [setter.inline(condition) for condition in step.conditions],
    }
