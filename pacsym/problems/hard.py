"""Distributions on which the built-in learners fail often, and certified lower bounds on how often.

Every example is positive. Failure means an error strictly above ε after m examples.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from flint import arb, fmpq

from pacsym.numeric.binomial import all_miss, binomial_tail
from pacsym.numeric.decimals import count_text, number_text, to_fmpq, to_fraction
from pacsym.numeric.evaluate import Value
from pacsym.numeric.occupancy import MAX_EMPTY_SEGMENTS, MAX_POINTS, ends_missed, points_missed
from pacsym.numeric.precision import working_precision

_CHOICE_BITS = 64  # candidates are compared at a fixed precision, so that every caller gets the same one
_FEW_ARMS = 1000  # up to here the tail is worth having as an exact rational


@dataclass(frozen=True)
class HardDistribution(ABC):
    """A distribution chosen to make a learner fail at this ε and m."""

    eps: Fraction
    m: int

    @property
    @abstractmethod
    def sentence(self) -> str:
        """The distribution in words, as a phrase that can follow "With"."""

    @property
    def sentence_in_the_limit(self) -> str:
        """The same for `failure_approached`."""
        return self.sentence

    @abstractmethod
    def failure(self) -> Value:
        """A number that the failure probability is at least. Call it inside `working_precision`."""

    def failure_lower_bound(self) -> Fraction:
        """A rational that the failure probability is at least. Anything below 2^−1000000 is given as 0."""
        with working_precision(2 * _CHOICE_BITS):
            failure = self.failure()
            lowest = failure if type(failure) is fmpq else failure.lower()
            return to_fraction(lowest) if lowest > arb(2) ** -1_000_000 else Fraction(0)


@dataclass(frozen=True)
class Spread(HardDistribution):
    """Uniform on the target, a half-line's segment or a disc. The failure probability is (1 − ε)^m."""

    @property
    def sentence(self) -> str:
        return "examples spread evenly over the target"

    def failure(self) -> Value:
        return binomial_tail(1, self.m, to_fmpq(self.eps))


@dataclass(frozen=True)
class Cross(HardDistribution):
    """Uniform on `arms` equal segments from the centre of a box. Arm i runs along axis i // 2, forward if i is even.

    The tightest box leaves out at least the part of each arm beyond its outermost example.
    """

    dimension: int
    arms: int

    @property
    def sentence(self) -> str:
        if self.arms == 2:
            return "examples spread evenly over " + ("the target" if self.dimension == 1 else "a line in the target")
        return f"examples spread evenly over a cross of {count_text(self.arms)} arms along the axes, inside the target"

    def failure(self) -> Value:
        # Two arms make an interval, where a search that finds one arm empty carries on into the other.
        if self.arms == 2 or (self.arms * self.eps <= 1 and self.arms <= _FEW_ARMS):
            return binomial_tail(self.arms, self.m, to_fmpq(self.eps))
        return ends_missed(self.arms, to_fmpq(self.eps), self.m)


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
        return self._sentence("just over ε" + f"/{count_text(self.needed)}" * (self.needed > 1))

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
        return _lights_missed(self.needed, self.lights, to_fmpq(self.mass), self.m, to_fmpq(self.eps))


def hardest(learner_kind: str, size: int, eps: Fraction, m: int) -> HardDistribution:
    """The known distribution with the highest certified failure probability. The choice is deterministic."""
    first, *others = contenders(learner_kind, size, eps, m)
    with working_precision(_CHOICE_BITS):
        return max(first, *others, key=_lowest_failure) if others else first


def contenders(learner_kind: str, size: int, eps: Fraction, m: int) -> list[HardDistribution]:
    """The distributions of which any might be the hardest here."""
    if learner_kind in ("threshold", "circle"):
        return [Spread(eps, m)]
    if learner_kind == "box":
        return [Cross(eps, m, size, arms) for arms in _arm_counts(size, eps)]
    with working_precision(_CHOICE_BITS):
        every = _light_points(size, size, eps, m)
        # Past MAX_POINTS the probability is only bounded, so fewer points may certify more.
        if size > MAX_POINTS and _lowest_failure(every) < min(0.5, 2**MAX_POINTS * all_miss(m, to_fmpq(eps)).mid()):
            return [every, _light_points(size, MAX_POINTS, eps, m)]
    return [every]


def reach(learner_kind: str, size: int, log_inverse_delta: arb) -> arb:
    """A value of mε past which no distribution here fails with probability above δ, by Chernoff's bound."""
    if learner_kind == "elimination":
        by_deviation = size / arb.const_e() + (2 * size * log_inverse_delta).sqrt()
        return log_inverse_delta + by_deviation.min(size * arb.const_log2())
    spare = 2 * size - 1 if learner_kind == "box" else 0
    return log_inverse_delta + spare + (2 * spare * log_inverse_delta).sqrt()


def failure_approached(distribution: HardDistribution, m: int) -> Value:
    """The failure bound at another m, in the limit where light points are no heavier than they have to be.

    The bound is continuous in their mass, so whatever is below this limit is exceeded by a true distribution.
    """
    if not isinstance(distribution, LightPoints):
        return replace(distribution, m=m).failure()
    needed, eps = distribution.needed, to_fmpq(distribution.eps)
    return _lights_missed(needed, distribution.lights, eps / needed, m, eps)


def _lights_missed(needed: int, lights: int, mass: fmpq, m: int, eps: fmpq) -> arb:
    failure = points_missed(needed, lights, mass, m)
    if lights == 1 and m >= 1 and 1 - mass > eps:  # seeing only the light point is a failure too
        failure += all_miss(m, 1 - mass)
    return failure


def _lowest_failure(distribution: HardDistribution) -> arb:
    return arb(distribution.failure()).lower()


def _arm_counts(dimension: int, eps: Fraction) -> list[int]:
    """All the arms; the most for which the probability is exact; and the most that are each as heavy as ε."""
    counts = (2 * dimension, MAX_EMPTY_SEGMENTS // eps, max(2, 1 // eps))
    return list(dict.fromkeys(min(count, 2 * dimension) for count in counts))


def _light_points(variables: int, most: int, eps: Fraction, m: int) -> LightPoints:
    """At most `most` light points, just so heavy that missing some number of them is a failure: the best number."""

    @cache
    def failing_at(needed: int) -> LightPoints:
        mass = _just_above(eps / needed, room=min(eps, 1 - eps, Fraction(1, m + 1)) / needed)
        return LightPoints(eps, m, variables, min(most, 1 // mass), mass)

    @cache
    def failure_at(needed: int) -> arb:
        return _lowest_failure(failing_at(needed))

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
