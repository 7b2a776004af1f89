"""The terms that an argument passes through, without the proofs between them.

The arguments state their lines with these functions, so `pacsym m` evaluates the very terms that the kernel checks
and need not load the prover to get them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from pacsym.calc.shapes import quotient, tidy, times, total
from pacsym.errors import TooLarge
from pacsym.kernel.algebra import as_ratios, operands
from pacsym.problems.problem import BinomialProof, HoeffdingProof, Parameter, Proof, RegionFamily, RegionProof
from pacsym.terms import DELTA, EPS, ONE, ZERO, Add, Div, Exp, Formula, Ln, M, Max, Num, Pow, Tail, Term, Var, Whole

EULER = Exp(ONE)


@dataclass(frozen=True)
class Decay:
    """coefficient · e^(−m·rate), the last line of every argument, and the pieces of solving it for m."""

    coefficient: Term
    rate: Term
    log_coefficient: Term  # ln(coefficient), with a power brought down where that reads better

    @property
    def exponent(self) -> Term:
        return quotient([M, self.rate])

    @property
    def term(self) -> Term:
        return times(self.coefficient, Exp(-self.exponent))

    @property
    def logarithm(self) -> Term:
        """ln(coefficient/δ)."""
        if self.log_coefficient == Ln(self.coefficient):
            return Ln(quotient([self.coefficient], [DELTA]))
        return total([self.log_coefficient, Ln(1 / DELTA)])

    @property
    def bound(self) -> Term:
        return times(quotient([], [self.rate]), self.logarithm)


def closed_form(proof: Proof) -> Term:
    """The f for which the proof shows that m ≥ f suffices."""
    return decay(proof).bound


def union_term(proof: Proof) -> Term | None:
    """The union bound before 1 − x ≤ e^−x relaxes it, or None for a proof that has no such line."""
    if not isinstance(proof, RegionProof):
        return None
    misses = [times(family.count, (1 - family.mass) ** M) for family in proof.families]
    return Add(*misses) if len(misses) > 1 else misses[0]


def tail_term(proof: BinomialProof) -> Term:
    return Tail(proof.sides, M, EPS)


def decay(proof: Proof) -> Decay:
    if isinstance(proof, BinomialProof):
        a = proof.constant
        coefficient = tidy(a ** (proof.sides - 1))
        if a == EULER and coefficient != ONE:
            coefficient = Exp(tidy(proof.sides - 1))
        return Decay(coefficient, quotient([tidy(a - 1), EPS], [a]), _brought_down(coefficient))
    if isinstance(proof, HoeffdingProof):
        coefficient = quotient([Num(2), proof.count])
        return Decay(coefficient, hoeffding_rate(proof), Ln(coefficient))
    count = total(family.count for family in proof.families)
    worked_out = proof.kind == "hypotheses" or count == ONE
    return Decay(count, proof.least_mass, _brought_down(count) if worked_out else Ln(count))


def hoeffding_rate(proof: HoeffdingProof) -> Term:
    """2t², for the tolerance t."""
    top, bottom = proof.tolerance.args if isinstance(proof.tolerance, Div) else (proof.tolerance, ONE)
    return quotient([Num(2), top**2], [bottom**2])


def total_mass(families: Sequence[RegionFamily]) -> Term:
    """Σ count · mass, as the file gives it."""
    shares = [times(family.count, family.mass) for family in families]
    return Add(*shares) if len(shares) > 1 else shares[0]


def least_mass(families: Sequence[RegionFamily], parameters: Sequence[Parameter]) -> Term:
    """The smallest of the masses. Where that depends on the parameters it is ε/max(…), as in ε/max(2n, 2d)."""
    counting = [p.variable for p in parameters if p.conditions == counting_range(p.variable)]
    least: list[Term] = []
    for family in families:
        if not any(_plainly_at_most(mass, family.mass, counting) for mass in least):
            least = [mass for mass in least if not _plainly_at_most(family.mass, mass, counting)] + [family.mass]
    if len(least) == 1:
        return least[0]
    shares: list[Term] = [quotient([EPS], [mass]) for mass in least]
    return EPS / reduce(Max, shares)


def counting_range(variable: Var) -> tuple[Formula, ...]:
    """The range of a parameter for which the file gives none."""
    return Whole(variable), variable >= 1


def _plainly_at_most(small: Term, large: Term, counting: Sequence[Var]) -> bool:
    """For positive masses: whether large/small − 1 has no negative coefficient, in letters that range from 0 up."""
    excess = (large / small - 1).substitute({EPS: 1 / (1 + EPS)} | {variable: 1 + variable for variable in counting})
    try:
        ratios = as_ratios([excess])
    except (ZeroDivisionError, TooLarge):
        return False
    ratio = ratios[excess]
    if (constant := ratio.constant()) is not None:
        return bool(constant >= 0)
    atoms = [part for part in ratios if not operands(part) and not isinstance(part, Num)]
    signs_known = all(atom == EPS or atom in counting for atom in atoms)
    return signs_known and all(c > 0 for side in (ratio.top, ratio.bottom) for c in side.coeffs())


def _brought_down(term: Term) -> Term:
    """ln(term), as r ln a for a power."""
    if term == ONE:
        return ZERO
    if isinstance(term, Exp):
        exponent: Term = term.args[0]
        return exponent
    return times(term.args[1], Ln(term.args[0])) if isinstance(term, Pow) else Ln(term)
