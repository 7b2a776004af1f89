import pytest
from flint import arb, fmpq
from hypothesis import given
from hypothesis import strategies as st

from pacsym.numeric.least import Probe, least_passing, least_where
from pacsym.numeric.precision import working_precision

HINTS = {
    "linear": lambda n, answer: arb(answer - n),
    "logarithmic": lambda n, answer: arb(fmpq(answer - n, n)).log1p(),
    "backwards": lambda n, answer: arb(n + answer),
    "flat": lambda n, answer: arb(1),
    "missing": lambda n, answer: arb("nan"),
    "noise": lambda n, answer: arb(n * 2654435761 % 1001 - 500),
}


def search(answer, guess, hint, most=None):
    tested = []

    def test(n, bits):
        tested.append(n)
        with working_precision(bits):
            return Probe(n >= answer, HINTS[hint](n, answer))

    return least_passing(test, guess, most), tested


@pytest.mark.parametrize("hint", HINTS)
@given(answer=st.integers(1, 10**30), guess=st.integers(-5, 10**40))
def test_no_hint_and_no_guess_can_mislead_it(hint, answer, guess):
    found, tested = search(answer, guess, hint)
    assert found == answer
    assert answer in tested
    assert answer == 1 or answer - 1 in tested
    assert len(tested) == len(set(tested))


def test_ten_thousand_digits_take_a_few_dozen_tests():
    answer = 7**11833
    found, tested = search(answer, answer // 3, "logarithmic")
    assert found == answer
    assert len(tested) < 40


@given(answer=st.integers(1, 200), guess=st.integers(1, 300), most=st.integers(1, 200))
def test_it_never_looks_past_the_most(answer, guess, most):
    found, tested = search(answer, guess, "linear", most)
    assert found == (answer if answer <= most else None)
    assert max(tested) <= most


@pytest.mark.parametrize(
    ("threshold", "most", "least"),
    [(351, 10**250, 351), (1, 1, 1), (9**99, 10**250, 9**99), (7, 7, 7), (8, 7, None), (2, 1, None)],
    ids=range(6),
)
def test_a_search_with_no_hint(threshold, most, least):
    tried = []
    assert least_where(lambda n: tried.append(n) or n >= threshold, most) == least
    assert all(1 <= n <= most for n in tried) and len(tried) <= threshold.bit_length() + 25
