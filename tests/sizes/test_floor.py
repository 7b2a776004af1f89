from fractions import Fraction
from itertools import count
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacsym import sample_size
from pacsym.problems.library import LEARNERS
from tests.helpers import failure_lower_bound


def best(problem, eps, delta, **values):
    return sample_size(problem, eps=eps, delta=delta, method="best", **values)


@pytest.mark.parametrize(
    ("problem", "eps"),
    [("threshold", 0.9), ("circle", 0.05), ("interval", 0.7), ("rectangle", 0.25), ("rectangle", 1e-30)],
)
def test_where_the_binomial_is_the_truth_the_two_meet(problem, eps):
    size = best(problem, eps, 0.05)
    assert size.at_least == size.m
    assert "is the true least m" in size.text()


def test_with_a_large_eps_a_gap_stays():
    size = best("box", 0.4, 0.05, d=10)
    assert (size.at_least, size.m) == (60, 65)
    assert "at least 60" in size.text()


def test_a_problem_with_no_hard_distribution_has_none():
    assert best("strips", 0.05, 0.05, k=4).to_dict()["at_least"] is None


@pytest.mark.parametrize(
    ("n", "eps", "delta"), [(2, "0.1", "0.05"), (5, "0.2", "0.01"), (10, "0.1", "0.05"), (6, "0.05", "1e-6")]
)
def test_monomials_against_the_occupancy_sum_in_fractions(n, eps, delta):
    eps, delta = Fraction(eps), Fraction(delta)

    def missed(r, m):
        return sum((-1) ** (i - r) * comb(i - 1, r - 1) * comb(n, i) * (1 - i * eps / r) ** m for i in range(r, n + 1))

    fitting = [r for r in range(1, n + 1) if n * eps / r < 1]
    expected = next(m for m in count(1) if all(missed(r, m) <= delta for r in fitting))
    assert best("monomial", eps, delta, n=n).at_least == expected


@given(
    st.sampled_from([("box", "box", "d"), ("monomial", "monomial", "n")]),
    st.integers(1, 60) | st.sampled_from([500, 10**7]),
    st.fractions(Fraction(1, 100), Fraction(9, 10), max_denominator=100),
    st.sampled_from(["0.9", "0.3", "0.01", "1e-12"]),
)
def test_one_example_fewer_is_defeated(learner, size, eps, delta):
    problem, kind, parameter = learner
    answer = best(problem, eps, delta, **{parameter: size})
    assert answer.at_least <= answer.m
    # `hardest` makes light points heavier than the limit by enough to lose a part in a thousand at most.
    assert failure_lower_bound(LEARNERS[kind].hardest(size, eps, answer.at_least - 1)) > Fraction(delta) * Fraction(
        999, 1000
    )
