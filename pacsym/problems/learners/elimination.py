"""Elimination, which learns a monomial."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from flint import arb, fmpq

from pacsym.numeric.binomial import all_miss
from pacsym.numeric.decimals import count_text, number_text, to_fmpq
from pacsym.numeric.evaluate import Value
from pacsym.numeric.occupancy import MAX_POINTS, points_missed
from pacsym.numeric.precision import working_precision
from pacsym.problems.learners.learner import CHOICE_BITS, HEAVY_POINTS, AnalysedLearner, HardDistribution

if TYPE_CHECKING:
    from pacsym.problems.simulation.experiment import Experiment

_SLOW_FROM = 30  # variables, where the occupancy sum gets long


@dataclass(frozen=True)
class LightPoints(HardDistribution):
    """The target is "true". Light point i, of `lights`, is all ones but for variable i; the rest is on all ones.

    Elimination keeps the literal xᵢ, and so errs on light point i, until it has seen that point.
    """

    variables: int
    lights: int
    mass: Fraction  # of each light point

    @property
    def sentence(self) -> str:
        return self._sentence(number_text(self.mass))

    @property
    def sentence_in_the_limit(self) -> str:
        return self._sentence(f"just over ε/{count_text(self.needed)}" if self.needed > 1 else "just over ε")

    @property
    def needed(self) -> int:
        """How many light points must be missed for an error above ε."""
        return self.eps // self.mass + 1

    def _sentence(self, mass: str) -> str:
        points = (
            f"a point of mass {mass} that has one variable false"
            if self.lights == 1
            else f"{count_text(self.lights)} points of mass {mass} that each have one variable false"
        )
        return f"a target that is always true, {points}, and the rest of the mass on the all-true point"

    def failure(self) -> Value:
        return self._missed(to_fmpq(self.mass), self.m)

    def failure_approached(self, m: int) -> Value:
        """In the limit where light points are no heavier than they have to be.

        The bound is continuous in their mass, so whatever is below this limit is exceeded by a true distribution.
        """
        return self._missed(to_fmpq(self.eps) / self.needed, m)

    def _missed(self, mass: fmpq, m: int) -> arb:
        failure = points_missed(self.needed, self.lights, mass, m)
        if self.lights == 1 and m >= 1 and 1 - mass > to_fmpq(self.eps):  # seeing only the light point fails too
            failure += all_miss(m, 1 - mass)
        return failure


class Elimination(AnalysedLearner):
    """Its size is the number of variables."""

    def contenders(self, size: int, eps: Fraction, m: int) -> list[HardDistribution]:
        with working_precision(CHOICE_BITS):
            every = _light_points(size, size, eps, m)
            # Past MAX_POINTS the probability is only bounded, so fewer points may certify more.
            if size > MAX_POINTS and every.lowest_failure() < min(0.5, 2**MAX_POINTS * all_miss(m, to_fmpq(eps)).mid()):
                return [every, _light_points(size, MAX_POINTS, eps, m)]
        return [every]

    def reach(self, size: int, log_inverse_delta: arb) -> arb:
        by_deviation = size / arb.const_e() + (2 * size * log_inverse_delta).sqrt()
        return log_inverse_delta + by_deviation.min(size * arb.const_log2())

    def is_slow(self, size: int) -> bool:
        return size >= _SLOW_FROM

    def experiment(self, distribution: str, eps: Fraction, m: int) -> Experiment:
        import numpy as np

        from pacsym.problems.simulation.concepts import Monomial
        from pacsym.problems.simulation.distributions import Coins, Finite
        from pacsym.problems.simulation.experiment import Experiment, normalised

        [n] = self.runnable_sizes("n")
        if distribution == "worst" and isinstance(hardest := self.hardest(n, eps, m), LightPoints):
            points = ~np.eye(hardest.lights + 1, n, k=-1, dtype=bool)
            masses = [1 - hardest.lights * hardest.mass, *[hardest.mass] * hardest.lights]
            return Experiment.counted(Monomial.of(n), Finite(points, masses), hardest.sentence)
        target, written = (Monomial.of(n, [1, -2]), "x₁ ∧ ¬x₂") if n > 2 else (Monomial.of(n, [1]), "x₁")
        if distribution == "atoms":
            # Every other point is made positive, since few random points would be.
            points = np.random.default_rng(0).random((HEAVY_POINTS, n)) < 0.5 ** (1 / n)
            points[::2] = (points[::2] | target.plain) & ~target.negated
            masses = normalised([Fraction(1, rank) for rank in range(1, HEAVY_POINTS + 1)])
            sentence = f"the target {written}, and {HEAVY_POINTS} fixed points whose masses fall as 1, 1/2, 1/3, …"
            return Experiment.counted(target, Finite(points, masses), sentence)
        uniform = distribution == "uniform"
        coins = Coins([Fraction(1, 2 if uniform else 1 + i * i) for i in range(1, n + 1)])
        chance = "1/2" if uniform else "1/(1 + i²)"
        sentence = f"the target {written}, and independent variables, xᵢ true with probability {chance}"
        return Experiment.drawn(target, coins, sentence)


def _light_points(variables: int, most: int, eps: Fraction, m: int) -> LightPoints:
    """At most `most` light points, just so heavy that missing some number of them is a failure: the best number."""

    @cache
    def failing_at(needed: int) -> LightPoints:
        mass = _just_above(eps / needed, room=min(eps, 1 - eps, Fraction(1, m + 1)) / needed)
        return LightPoints(eps, m, variables, min(most, 1 // mass), mass)

    @cache
    def failure_at(needed: int) -> arb:
        return failing_at(needed).lowest_failure()

    # The best share of the points is 1/e when failure is likely, and rises to 1/2 as it gets rare.
    fewest = max(most * 1000 // 2719, most * eps // 1 + 1) if most > 1 else 1
    if most > MAX_POINTS:
        return failing_at(max(fewest, max(fewest, most // 2), key=failure_at))
    return failing_at(_peak(failure_at, max(1, fewest - 2), min(most, max(fewest, most // 2 + 1))))


def _peak(height: Callable[[int], arb], low: int, high: int) -> int:
    """Where a sequence that rises and then falls is highest."""
    while high - low > 2:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if height(middle + 1) > height(middle) else (low, middle)
    return max(range(low, high + 1), key=height)


def _just_above(value: Fraction, room: Fraction) -> Fraction:
    """A decimal strictly above `value`, by at most a ten-thousandth of `room`."""
    places = math.ceil((room.denominator // room.numerator + 1).bit_length() * 0.30103) + 4
    return Fraction(value * 10**places // 1 + 1, 10**places)
