"""Trying a bound at one point: the least m that it allows there, and how the learner then fares."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from flint import arb, fmpq

from pacsym.bounds.witness.candidates import SEARCH_BITS, Values, workable
from pacsym.numeric.decimals import to_fraction
from pacsym.numeric.evaluate import Point, Undefined, Unsettled, truth_of, value_of
from pacsym.numeric.least import least_where
from pacsym.numeric.precision import working_precision
from pacsym.problems.learners.learner import AnalysedLearner
from pacsym.terms import DELTA, EPS, And, Formula, M, Relation, Term, conjuncts, variables

_MOST_EXTRA_BITS = 1024
_MOST_SIZE_BITS = 4096
_SEARCH_DIGITS = 44  # binary


@dataclass(frozen=True)
class Trial:
    """A point, an m that the bound allows there, and a lower bound of the failure probability."""

    values: Values
    m: int
    failure: arb
    margin: float  # ln(failure/δ), scaled so that points with very different δ compare

    @property
    def refutes(self) -> bool:
        return self.margin > 0


class Claim:
    """That the learner succeeds with every m for which `conditions` hold."""

    def __init__(self, learner: AnalysedLearner, conditions: Sequence[Formula], bound: Term | None) -> None:
        self.learner = learner
        self.conditions = And(*conditions)
        floors = [bound, *(_floor_on_m(part) for part in conjuncts(self.conditions))]
        self._floors = list(dict.fromkeys(floor for floor in floors if floor is not None))

    def trial(self, values: Values, slack: float = 1) -> Trial | None:
        """The trial at the least m allowed, or None if that is over `slack` times what a distribution could defeat."""
        with working_precision(self._bits(values)):
            if (size := self.size(values)) is None:
                return None
            point = workable(values)
            most = slack * self.learner.reach(size, -arb(point[DELTA]).log()) / values[EPS]
            m = self._least_allowed(point, most.upper() + 1)
        return None if m is None else self.trial_at(values, m)

    def trial_at(self, values: Values, m: int) -> Trial | None:
        """The trial at an m that is known to be allowed."""
        if (failure := self.failure(values, m)) is None:
            return None
        with working_precision(SEARCH_BITS):
            log_delta = arb(values[DELTA]).log()
            margin = (failure.log() - log_delta) / (1 - log_delta)
            return Trial(values, m, failure, float(margin.lower()))

    def failure(self, values: Values, m: int) -> arb | None:
        """A positive lower bound of the failure probability on the hardest distribution."""
        size = self.size(values)
        return None if size is None else _failure(self.learner, size, values[EPS], m)

    def allows(self, values: Values, m: int) -> bool:
        with working_precision(self._bits(values)):
            return bool(truth_of(self.conditions, {**workable(values), M: m}))

    def size(self, values: Values) -> int | None:
        with working_precision(SEARCH_BITS):
            size = value_of(self.learner.size, values)
        return int(size.p) if type(size) is fmpq and size.height_bits() <= _MOST_SIZE_BITS else None

    @staticmethod
    def _bits(values: Values) -> int:
        """Enough to see ε beside 1, as in 1 − e^−ε."""
        return SEARCH_BITS + min(int(values[EPS].height_bits()), _MOST_EXTRA_BITS)

    def _least_allowed(self, point: Point, most: arb) -> int | None:
        def allowed(m: int) -> bool:
            return bool(truth_of(self.conditions, {**point, M: m}))

        low = 1
        for floor in self._floors:
            try:
                value = value_of(floor, point)
            except (Undefined, Unsettled):
                return None
            if not value < most:
                return None
            if not value <= low:
                low = int(value.ceil() if type(value) is fmpq else value.upper().ceil().unique_fmpz())
        high = int(most.upper().ceil().unique_fmpz())
        if (first := next(filter(allowed, (low, low + 1)), None)) is not None or high <= low or not allowed(high):
            return first
        unit = ((high - low) >> _SEARCH_DIGITS) + 1  # any allowed m near the least will do
        steps = least_where(lambda steps: allowed(min(low + steps * unit, high)), most=-((low - high) // unit))
        return None if steps is None else min(low + steps * unit, high)


def _floor_on_m(formula: Formula) -> Term | None:
    """The f of m ≥ f, m > f or m = f."""
    if not isinstance(formula, Relation):
        return None
    relation = formula.mirrored() if formula.right == M else formula
    solved = relation.left == M and M not in variables(relation.right) and -1 not in relation.signs
    return relation.right if solved else None


@lru_cache(maxsize=4096)
def _failure(learner: AnalysedLearner, size: int, eps: fmpq, m: int) -> arb | None:
    with working_precision(SEARCH_BITS):
        failure = learner.hardest(size, to_fraction(eps), m).lowest_failure()
    return failure if failure > 0 else None
