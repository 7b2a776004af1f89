"""The tightest interval, rectangle or box."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from flint import arb

from pacsym.numeric.binomial import binomial_tail
from pacsym.numeric.decimals import count_text, to_fmpq
from pacsym.numeric.evaluate import Value
from pacsym.numeric.occupancy import MAX_EMPTY_SEGMENTS, ends_missed
from pacsym.problems.learners.learner import AnalysedLearner, HardDistribution

if TYPE_CHECKING:
    from pacsym.problems.simulation.experiment import Experiment

_FEW_ARMS = 1000  # up to here the tail is worth having as an exact rational


@dataclass(frozen=True)
class OnACross(HardDistribution):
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


class TightestBox(AnalysedLearner):
    """Its size is the dimension."""

    def contenders(self, size: int, eps: Fraction, m: int) -> list[HardDistribution]:
        # All the arms; the most for which the probability is exact; and the most that are each as heavy as ε.
        counts = (2 * size, MAX_EMPTY_SEGMENTS // eps, max(2, 1 // eps))
        return [OnACross(eps, m, size, arms) for arms in dict.fromkeys(min(count, 2 * size) for count in counts)]

    def reach(self, size: int, log_inverse_delta: arb) -> arb:
        spare = 2 * size - 1
        return log_inverse_delta + spare + (2 * spare * log_inverse_delta).sqrt()

    def attains_binomial_tail(self, size: int, eps: Fraction) -> bool:
        return size == 1 or 2 * size * eps <= 1

    def experiment(self, distribution: str, eps: Fraction, m: int) -> Experiment:
        from pacsym.problems.simulation.concepts import Box
        from pacsym.problems.simulation.distributions import Cross, Product
        from pacsym.problems.simulation.experiment import ON_AXES, Experiment
        from pacsym.problems.simulation.runs import CrossRuns

        [dimension] = self.runnable_sizes("d")
        if distribution == "worst" and isinstance(hardest := self.hardest(dimension, eps, m), OnACross):
            if dimension == 1:
                return Experiment.drawn(Box(0, 1), Product(1), hardest.sentence)
            cross = Cross(dimension, hardest.arms)
            target = Box([Cross.CENTRE - Cross.LENGTH] * dimension, [Cross.CENTRE + Cross.LENGTH] * dimension)
            return Experiment(target, cross, Box.around, CrossRuns(cross), hardest.sentence)
        # The margin narrows as the dimension grows, or the target would weigh less than ε and no run could fail.
        margin = Fraction(3, 16 << (dimension - 1).bit_length())
        margins = [margin, 2 * margin] if dimension == 2 else [margin] * dimension
        target = Box([float(one) for one in margins], [float(1 - one) for one in margins])
        sides = " × ".join(f"[{one}, {1 - one}]" for one in dict.fromkeys(margins))
        sides += f"^{dimension}" if dimension > 2 else ""
        sentence = f"the target {sides}, and {'coordinates' if dimension > 1 else 'examples'} {ON_AXES[distribution]}"
        return Experiment.drawn(target, Product(dimension, distribution), sentence)
