from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from pacsym import InputError
from pacsym.explore import (
    Box,
    Coins,
    Cross,
    Disc,
    ExampleOracle,
    Finite,
    LocalLanguage,
    Monomial,
    Product,
    Radial,
    eliminate,
    learn_strictly_local,
    tightest_box,
    tightest_circle,
    tightest_threshold,
)

BABA = LocalLanguage.forbidding(["⋊a", "aa", "bb", "b⋉", "⋊⋉"], "ab")


def words(alphabet, longest):
    return ["".join(letters) for length in range(longest + 1) for letters in product(alphabet, repeat=length)]


def test_the_tightest_box_ignores_negative_examples():
    box = tightest_box([[1, 5], [3, -2], [9, 9], [2, 0]], [1, 1, -1, 1])
    assert (box.low.tolist(), box.high.tolist()) == ([1, -2], [3, 5])
    assert box.contains([[1, -2], [3, 5.5]]).tolist() == [True, False]


def test_intervals_thresholds_and_circles():
    assert repr(tightest_box([0.5, 0.25, 0.9], [True, True, False])) == "Box([0.25], [0.5])"
    assert tightest_threshold([0.5, 0.25, 0.9], [1, 1, 0]).contains([-7, 0.5, 0.6]).tolist() == [True, True, False]
    assert tightest_circle([[3, 4], [1, 0], [9, 9]], [1, 1, 0]).radius == 5


@pytest.mark.parametrize(
    ("learner", "point"),
    [(tightest_box, [0, 0]), (tightest_threshold, [0]), (tightest_circle, [0, 0]), (eliminate, [0, 1])],
)
def test_without_a_positive_example_the_hypothesis_is_empty(learner, point):
    assert not learner([point], [False]).contains([point])[0]


def test_elimination_keeps_the_literals_that_every_positive_example_satisfies():
    assert eliminate([[1, 0, 1, 1], [1, 0, 0, 1], [0, 1, 0, 0]], [1, 1, 0]).literals == [1, -2, 4]


def test_the_baba_language():
    assert [word for word in words("ab", 6) if word in BABA] == ["ba", "baba", "bababa"]


def test_the_literals_removed_by_the_one_example_ba():
    learned = learn_strictly_local(["ba"], alphabet="ab")
    names = learned.factors.names
    assert len(names) == 9
    assert set(names) - set(learned.required) == {"⋊a", "b⋉", "aa", "ab", "bb", "⋊⋉"}
    assert set(names) - set(learned.forbidden) == {"⋊b", "a⋉", "ba"}
    assert "baba" not in learned


def test_two_words_teach_the_whole_baba_language():
    learned = learn_strictly_local(["ba", "ab", "baba"], [1, 0, 1], alphabet="ab")
    assert (learned.contains(words("ab", 9)) == BABA.contains(words("ab", 9))).all()


@pytest.mark.parametrize(("alphabet", "width"), [("a", 1), ("abc", 2), ("ab", 3), ("a", 4)])
def test_the_factors_are_those_that_words_have(alphabet, width):
    marked = ["⋊" * (width - 1) + word + "⋉" * (width - 1) for word in words(alphabet, width)]
    expected = {word[at : at + width] for word in marked for at in range(len(word) - width + 1)}
    names = LocalLanguage.forbidding([], alphabet, width).factors.names
    assert sorted(names) == sorted(expected)
    assert len(names) <= (len(alphabet) + 1) ** width


@pytest.mark.parametrize(
    ("target", "distribution", "hypothesis", "error"),
    [
        (Box([0, 0], [0.5, 0.5]), Product(2), Box([0.25, 0], [0.75, 0.5]), Fraction(1, 4)),
        (Box(0.25, 0.75), Product(1, "skewed"), Box(0.5, 0.75), Fraction(1, 4) - Fraction(1, 16)),
        (Box(0.125, 0.5), Product(1, "atoms"), Box(0.25, 0.25), Fraction(3, 16) + Fraction(3, 16)),
        (Disc(0.5), Radial(), Disc(0.125), Fraction(3, 8)),
        (Box([0, 0], [1, 1]), Cross(2), Box([0.5, 0.125], [0.6875, 0.875]), Fraction(3, 8)),
        (Box([0, 0], [1, 1]), Cross(2, 3), Box([0.6875, 0], [1, 1]), Fraction(5, 6)),
        (Monomial.of(3, [1]), Coins([0.5, "1/3", 0.1]), Monomial.of(3, [1, -2]), Fraction(1, 6)),
        (Monomial.of(2, [1]), Coins([0.1, 0.5]), Monomial.of(2, [2, -2]), Fraction(1, 10)),
        (
            BABA,
            Finite(["ba", "baba", "ab"], ["1/2", "1/3", "1/6"]),
            learn_strictly_local(["ba"], alphabet="ab"),
            Fraction(1, 3),
        ),
    ],
)
def test_the_error_is_exact_and_is_what_sampling_shows(target, distribution, hypothesis, error):
    oracle = ExampleOracle(target, distribution, seed=3)
    assert oracle.error(hypothesis) == error
    points, labels = oracle.draw(20_000)
    assert (hypothesis.contains(points) != labels).mean() == pytest.approx(float(error), abs=0.015)


@pytest.mark.parametrize("shape", ["uniform", "skewed", "atoms"])
def test_a_learned_circle_covers_the_atom_that_its_outermost_example_lies_on(shape):
    oracle = ExampleOracle(Disc(0.51), Radial(shape), seed=1)
    assert all(oracle.error(tightest_circle(*oracle.draw(400))) < Fraction(1, 20) for _ in range(30))


def test_an_oracle_is_seeded():
    first, again, other = (ExampleOracle(Box(0, 0.5), Product(1), seed).draw(5).points for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: tightest_box([[1, 2], [3]]), "rows of numbers"),
        (lambda: tightest_box([1, float("nan")]), "finite"),
        (lambda: tightest_box([1, 2], [True]), "2 examples need 2 labels"),
        (lambda: tightest_circle([[1, 2, 3]]), "2 coordinates"),
        (lambda: eliminate([[0, 2]]), "0s and 1s"),
        (lambda: learn_strictly_local(["abc"], alphabet="ab"), "the letter 'c'"),
        (lambda: learn_strictly_local("ab", alphabet="ab"), "list of words"),
        (lambda: LocalLanguage.forbidding(["a⋊"], "ab"), "not a factor"),
        (lambda: LocalLanguage.forbidding([], "ab", 10**9), "at most"),
        (lambda: Monomial.of(2, [3]), "±2"),
        (lambda: Finite(["a", "b"], [0.5, 0.6]), "11/10"),
        (lambda: ExampleOracle(Box(0, 1), Product(2)), "2 coordinates"),
        (lambda: ExampleOracle(Disc(1), Product(2)), "not a Disc"),
    ],
)
def test_bad_input_is_named(action, message):
    with pytest.raises(InputError, match=message):
        action()
