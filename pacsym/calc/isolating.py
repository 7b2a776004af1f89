"""Getting one letter alone on the left of any line, such as m from 4e^(−mε/4) ≤ δ. The prover checks the guess."""

from pacsym.calc.shapes import quotient, tidy, times
from pacsym.kernel.rules import Sequent
from pacsym.numeric.evaluate import Point, holds
from pacsym.prover.search.prover import Prover
from pacsym.prover.unknowns import crossings
from pacsym.terms import ONE, Div, Eq, Ge, Gt, Implies, Le, Ln, Lt, Mul, Neg, Relation, Term, Var, guarded


def isolated(line: Relation, unknown: Var, prover: Prover, typical: Point) -> tuple[Relation, Sequent] | None:
    """The equivalent x ≥ f, x > f, x ≤ f or x < f, with the proof that the line implies it.

    `typical` is a point of the prover's range. An equation names the least value that will do, so it gives x ≥ f.
    """
    strict = isinstance(line, Lt | Gt)
    for crossing in crossings(line, unknown)[:1]:
        bound = _as_in_a_textbook(crossing)
        upward = isinstance(line, Eq) or holds(line.substitute({unknown: bound + ONE / 4}), typical)
        solved = (Gt if strict else Ge)(unknown, bound) if upward else (Lt if strict else Le)(unknown, bound)
        forward = prover.show(Implies(guarded(line), guarded(solved)))
        if forward and (isinstance(line, Eq) or prover.show(Implies(guarded(solved), guarded(line)))):
            return solved, forward
    return None


def _as_in_a_textbook(term: Term) -> Term:
    """(4/ε) ln(4/δ) in place of −4 ln(δ/4)/ε."""
    term = quotient([tidy(term)])
    size = term.argument if isinstance(term, Neg) else term
    top, bottom = (size.top, size.bottom) if isinstance(size, Div) else (size, ONE)
    factors = list(top.factors) if isinstance(top, Mul) else [top]
    logarithm = next((factor for factor in factors if isinstance(factor, Ln)), None)
    if logarithm is None or any(isinstance(part, Ln) for part in bottom.walk()):
        return term
    factors.remove(logarithm)
    if isinstance(term, Neg):
        logarithm = Ln(quotient([], [logarithm.argument]))
    return times(quotient(factors, [bottom]), logarithm)
