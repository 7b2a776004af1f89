"""Solving a line such as 4e^(−mε/4) ≤ δ for m."""

from pacsym.bounds.setting import EFFORT, Setting
from pacsym.calc.shapes import quotient, tidy, times, total
from pacsym.kernel.rules import Sequent
from pacsym.numeric.evaluate import holds
from pacsym.prover.search.prover import Prover
from pacsym.prover.unknowns import crossings
from pacsym.terms import ONE, Div, Eq, Ge, Gt, Implies, Le, Ln, Lt, M, Mul, Neg, Relation, Term, Whole, guarded


def solved_for_m(line: Relation, setting: Setting) -> tuple[Relation, Sequent] | None:
    """The equivalent m ≥ f, m > f, m ≤ f or m < f, with the proof that the line implies it.

    An equation names the least size that suffices, so it gives m ≥ f.
    """
    strict = isinstance(line, Lt | Gt)
    for crossing in crossings(line, M)[:1]:
        bound = _as_in_a_textbook(crossing)
        upward = isinstance(line, Eq) or holds(line.substitute({M: bound + ONE / 4}), setting.landmarks[0])
        solved = (Gt if strict else Ge)(M, bound) if upward else (Lt if strict else Le)(M, bound)
        prover = Prover(setting.range, EFFORT)
        forward = prover.show(Implies(guarded(line), guarded(solved)))
        if forward and (isinstance(line, Eq) or prover.show(Implies(guarded(solved), guarded(line)))):
            return solved, forward
    return None


def next_whole_number(solved: Sequent, setting: Setting) -> Sequent:
    """m ≥ N + 1 from m > N, for an N that is proved whole. Anything else is returned as it is."""
    bound = solved.statement.args[1]
    if not isinstance(solved.statement, Gt) or not setting.prover().show(Whole(bound)):
        return solved
    return Prover(setting.range, EFFORT).given(solved).show(M >= total([bound, ONE])) or solved


def _as_in_a_textbook(term: Term) -> Term:
    """(4/ε) ln(4/δ) in place of −4 ln(δ/4)/ε."""
    term = quotient([tidy(term)])
    size = term.args[0] if isinstance(term, Neg) else term
    top, bottom = size.args if isinstance(size, Div) else (size, ONE)
    factors = list(top.args) if isinstance(top, Mul) else [top]
    logarithm = next((factor for factor in factors if isinstance(factor, Ln)), None)
    if logarithm is None or any(isinstance(part, Ln) for part in bottom.walk()):
        return term
    factors.remove(logarithm)
    if isinstance(term, Neg):
        logarithm = Ln(quotient([], logarithm.args))
    return times(quotient(factors, [bottom]), logarithm)
