"""The range on which `check` and `steps` judge."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from pacsym.problems.problem import Problem
from pacsym.terms import DELTA, EPS, Formula, Var, Whole, conjuncts, variables

_WHOLE_LETTERS = {"m", "n", "k", "d", "H"}


def judged_range(letters: Iterable[Var], assume: Sequence[Formula], problem: Problem | None = None) -> list[Formula]:
    """0 < ε, δ < 1/2; m, n, k, d and H whole and at least 1; any other letter positive.

    A comparison of one variable with numbers replaces that variable's default. Whole numbers stay whole, ε and δ stay
    within (0, 1), and a problem's parameters stay in the range that its proofs need.
    """
    assumed = [part for formula in assume for part in conjuncts(formula)]
    replaced = {
        x for part in assumed if not isinstance(part, Whole) and len(found := variables(part)) == 1 for x in found
    }
    declared = {parameter.variable: parameter.conditions for parameter in (problem.open_parameters if problem else ())}
    wanted = dict.fromkeys([*letters, *variables(*assumed)])
    conditions: list[Formula] = []
    for x in sorted(wanted, key=lambda x: (x != EPS, x != DELTA)):
        if x in (EPS, DELTA):
            conditions += [x > 0, x < (1 if x in replaced else Fraction(1, 2))]
        elif x in declared:
            conditions += declared[x]
        elif x.name in _WHOLE_LETTERS:
            conditions += [Whole(x)] if x in replaced else [Whole(x), x >= 1]
        elif x not in replaced:
            conditions.append(x > 0)
    return list(dict.fromkeys(conditions + assumed))
