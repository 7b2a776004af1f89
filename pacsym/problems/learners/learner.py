"""What a learner must give: an experiment to run, and perhaps the distributions on which it fails often.

On those, every example is positive. Failure means an error strictly above ε after m examples.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from flint import arb

from pacsym.errors import TooLarge
from pacsym.numeric.evaluate import Value, exact_value
from pacsym.numeric.precision import working_precision
from pacsym.terms import ONE, Term

if TYPE_CHECKING:  # only an experiment loads numpy
    from pacsym.problems.simulation.experiment import Experiment

DISTRIBUTIONS = ("uniform", "skewed", "atoms", "worst")
MAX_SIZE = 1000  # dimensions, variables or factors, in an experiment
HEAVY_POINTS = 32  # of a distribution on atoms
CHOICE_BITS = 64  # candidates are compared at a fixed precision, so that every caller gets the same one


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

    def failure_approached(self, m: int) -> Value:
        """The same at another m, or the limit that it approaches over distributions of this kind."""
        return replace(self, m=m).failure()

    def lowest_failure(self) -> arb:
        return arb(self.failure()).lower()


@dataclass(frozen=True)
class Learner(ABC):
    sizes: tuple[Term, ...] = (ONE,)  # such as the dimension of a box, in terms of the problem's parameters

    @abstractmethod
    def experiment(self, distribution: str, eps: Fraction, m: int) -> Experiment:
        """The target to learn on one of the DISTRIBUTIONS. Only `worst` depends on ε and m."""

    def runnable_sizes(self, *names: str) -> list[int]:
        sizes = []
        for name, term in zip(names, self.sizes, strict=True):
            if (value := exact_value(term, {})) is None or value > MAX_SIZE:
                raise TooLarge(f"to run the learner, {name} can be at most {MAX_SIZE:,}")
            sizes.append(int(value))
        return sizes


class AnalysedLearner(Learner):
    """One whose hard distributions are known. Its methods take the value of `size`, which a search may vary."""

    @property
    def size(self) -> Term:
        return self.sizes[0]

    @abstractmethod
    def contenders(self, size: int, eps: Fraction, m: int) -> list[HardDistribution]:
        """The distributions of which any might be the hardest here."""

    @abstractmethod
    def reach(self, size: int, log_inverse_delta: arb) -> arb:
        """A value of mε past which none of them fails with probability above δ, by Chernoff's bound."""

    def attains_binomial_tail(self, size: int, eps: Fraction) -> bool:
        """Whether the hardest makes it fail exactly as often as its binomial proof allows."""
        return False

    def is_slow(self, size: int) -> bool:
        """Whether its failure probabilities take so long that a search should ration them."""
        return False

    def hardest(self, size: int, eps: Fraction, m: int) -> HardDistribution:
        """The known distribution with the highest certified failure probability. The choice is deterministic."""
        first, *others = self.contenders(size, eps, m)
        with working_precision(CHOICE_BITS):
            return max(first, *others, key=HardDistribution.lowest_failure) if others else first
