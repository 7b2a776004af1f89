"""The lines of a checked proof that are numbers once ε and m are known."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from flint import arb

from pacsym.errors import TooLarge
from pacsym.explore.inputs import LARGEST_PLOTTED
from pacsym.numeric.decimals import rounded
from pacsym.numeric.evaluate import Value, holds, value_of
from pacsym.numeric.least import least_where
from pacsym.numeric.precision import working_precision
from pacsym.problems.argument import argue
from pacsym.problems.methods.proof import Proof
from pacsym.problems.problem import Problem
from pacsym.sizes.limits import MAX_SIDES
from pacsym.terms import DELTA, EPS, M, Tail, Term


@dataclass(frozen=True)
class NumericLine:
    """The failure probability is at most `term`, for every target and distribution."""

    proof: str
    name: str
    term: Term

    @property
    def label(self) -> str:
        return self.name if self.proof in self.name else f"{self.proof}, {self.name}"

    def at_most(self, eps: Fraction, m: int) -> str:
        """The value, rounded up to four digits."""
        return str(rounded(self._value(eps, m), 4, up=True))

    def approximately(self, eps: Fraction, m: int) -> float:
        return min(float(arb(self._value(eps, m)).mid()), 1e300)

    def least_m(self, eps: Fraction, delta: Fraction) -> int:
        """The least m at which the line is certainly at most δ. Every line falls as m grows."""

        def suffices(m: int) -> bool:
            return bool(holds(self.term <= DELTA, {EPS: eps, DELTA: delta, M: m}))

        if (m := least_where(suffices, most=LARGEST_PLOTTED)) is None:
            raise TooLarge("m is above 10^250 here, which is too large to plot")
        return m

    def _value(self, eps: Fraction, m: int) -> Value:
        with working_precision(128 + 2 * m.bit_length()):
            return value_of(self.term, {EPS: eps, M: m})


@lru_cache(64)
def numeric_lines(problem: Problem, proof: Proof) -> tuple[NumericLine, ...]:
    """Tightest first, as the proof has them. A binomial tail too long for `pacsym m` to add up is left out."""
    lines = [line for line in argue(proof, problem.range).lines if line.is_number]
    lines = [line for line in lines if not isinstance(line.term, Tail) or holds(line.term.sides <= MAX_SIDES, {})]
    return tuple(NumericLine(proof.name, line.step.label, line.term) for line in lines)
