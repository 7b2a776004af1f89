"""The example oracle of the PAC model."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from pacsym.errors import InputError
from pacsym.problems.simulation.concepts import Array, Concept
from pacsym.problems.simulation.distributions import Distribution


class Sample(NamedTuple):
    points: Array
    labels: Array


class ExampleOracle:
    """EX(c, D): points drawn independently from a distribution D, and labelled by a target c."""

    def __init__(self, target: Concept, distribution: Distribution, seed: int = 0) -> None:
        self.target, self.distribution = target, distribution
        self._target_mass = distribution.mass(target)
        self._generator = np.random.default_rng(seed)

    def draw(self, m: int) -> Sample:
        """The next m examples."""
        if m < 0:
            raise InputError(f"cannot draw {m} examples")
        points = self.distribution.sample(self._generator, m)
        return Sample(points, self.target.contains(points))

    def error(self, hypothesis: Any) -> Fraction:
        """The exact probability that the hypothesis and the target disagree on a new example."""
        mass = self.distribution.mass
        return Fraction(self._target_mass + mass(hypothesis) - 2 * mass(self.target & hypothesis))
