"""The hard distributions against learners written out here, so that a witness is never wrong."""

from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest
from flint import arb
from hypothesis import given
from hypothesis import strategies as st

from pacsym.numeric.precision import working_precision
from pacsym.problems.learners.elimination import LightPoints
from pacsym.problems.library import LEARNERS
from tests.helpers import failure_lower_bound


def elimination_failure(distribution):
    """Run elimination on every sample, keeping the chance of each set of surviving literals."""
    n = distribution.variables
    masses = {tuple(j != i for j in range(n)): distribution.mass for i in range(distribution.lights)}
    masses[(True,) * n] = 1 - sum(masses.values())
    assert min(masses.values()) >= 0
    hypotheses = {frozenset((i, value) for i in range(n) for value in (False, True)): Fraction(1)}
    for _ in range(distribution.m):
        after = defaultdict(Fraction)
        for literals, chance in hypotheses.items():
            for point, mass in masses.items():
                after[literals & frozenset(enumerate(point))] += chance * mass
        hypotheses = after

    def error(literals):
        return sum(mass for point, mass in masses.items() if not literals <= set(enumerate(point)))

    return sum(chance for literals, chance in hypotheses.items() if error(literals) > distribution.eps)


def tightest_box_failure(cross, trials=40_000):
    """Fit the box to points on the cross in [−1, 1]^d, and measure the part of each arm inside it."""
    rng = np.random.default_rng(1)
    arms = rng.integers(cross.arms, size=(trials, cross.m))
    points = np.zeros((trials, cross.m, cross.dimension))
    np.put_along_axis(points, (arms // 2)[..., None], (rng.random(arms.shape) * (1 - 2 * (arms % 2)))[..., None], 2)
    low, high = points.min(axis=1), points.max(axis=1)
    covered = np.zeros(trials)
    for arm in range(cross.arms):
        axis = arm // 2
        on_axis = np.delete((low <= 0) & (high >= 0), axis, axis=1).all(axis=1)
        near, far = (low[:, axis], high[:, axis]) if arm % 2 == 0 else (-high[:, axis], -low[:, axis])
        covered += on_axis * np.maximum(far - np.maximum(near, 0), 0)
    return (1 - covered / cross.arms > cross.eps).mean()


epsilons = st.sampled_from([Fraction(text) for text in "1/20 1/10 1/4 1/3 2/5 49/100 1/2 2/3 9/10".split()])  # noqa: SIM905


@given(st.integers(1, 5), epsilons, st.integers(0, 14))
def test_elimination_fails_at_least_as_often_as_claimed(n, eps, m):
    distribution = LEARNERS["monomial"].hardest(n, eps, m)
    truth, claimed = elimination_failure(distribution), failure_lower_bound(distribution)
    assert claimed <= truth
    assert m < 8 or claimed > truth * Fraction(9, 10)


def test_with_one_variable_missing_either_point_is_a_failure():
    distribution = LEARNERS["monomial"].hardest(1, Fraction(49, 100), 2)
    assert failure_lower_bound(distribution) > Fraction(1, 2)
    assert float(failure_lower_bound(distribution)) == pytest.approx(float(elimination_failure(distribution)))


def test_points_of_mass_exactly_eps_must_be_missed_in_pairs():
    eps = Fraction(1, 10)
    claimed = failure_lower_bound(LightPoints(eps, 20, 2, 2, eps))
    assert float(claimed) == pytest.approx(0.8**20)


@pytest.mark.parametrize("n", [2, 3, 7, 12, 30])
@pytest.mark.parametrize("eps", [Fraction(1, 100), Fraction(1, 5), Fraction(9, 20)])
@pytest.mark.parametrize("load", [0.4, 0.8, 3])
def test_the_masses_are_the_best_equal_ones(n, eps, load):
    m = int(load * (n + 2) / eps)
    masses = [eps / needed + Fraction(1, 10**12) for needed in range(1, n + 1)]
    best = max(failure_lower_bound(LightPoints(eps, m, n, min(n, 1 // mass), mass)) for mass in masses)
    assert failure_lower_bound(LEARNERS["monomial"].hardest(n, eps, m)) > best * Fraction(99, 100)


@pytest.mark.parametrize(
    ("d", "eps", "m"),
    [(1, "1/10", 20), (1, "7/10", 3), (2, "1/10", 37), (2, "1/4", 14), (2, "2/5", 9), (2, "4/5", 3), (5, "3/10", 33)],
)
def test_the_tightest_box_fails_as_often_as_claimed(d, eps, m):
    cross = LEARNERS["box"].hardest(d, Fraction(eps), m)
    claimed, seen = float(failure_lower_bound(cross)), tightest_box_failure(cross)
    assert claimed <= seen + 0.01
    assert m < 9 or claimed >= seen - 0.01


@pytest.mark.parametrize("kind", ["threshold", "circle"])
def test_a_threshold_fails_when_its_strip_is_missed(kind):
    assert failure_lower_bound(LEARNERS[kind].hardest(1, Fraction(1, 10), 10)) == Fraction(9, 10) ** 10


@given(st.sampled_from(["threshold", "box", "monomial"]), st.integers(1, 40), epsilons, st.integers(1, 200))
def test_nothing_is_defeated_beyond_the_reach(kind, size, eps, halvings):
    with working_precision(64):
        m = int(float(LEARNERS[kind].reach(size, halvings * arb.const_log2())) / eps) + 1
    assert failure_lower_bound(LEARNERS[kind].hardest(size, eps, m)) <= Fraction(1, 2**halvings)
