"""Every m against brute force in fractions where it is small, and against mpmath where it is large."""

import json
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import ROUND_CEILING, Context, Decimal
from fractions import Fraction
from itertools import count
from math import comb

import mpmath
import pytest
from flint import ctx
from hypothesis import given
from hypothesis import strategies as st

from pacsym import InputError, sample_size
from pacsym.errors import TooLarge

errors = st.fractions(Fraction(1, 12), Fraction(19, 20), max_denominator=40)
risks = st.fractions(Fraction(1, 500), Fraction(99, 100), max_denominator=500)

UNEQUAL = 'title = "Unequal"\n[[strips]]\nmass = "eps/2"\n[[strips]]\ncount = 2\nmass = "eps/4"\n'


def tail(k, m, eps):
    return sum(comb(m, i) * eps**i * (1 - eps) ** (m - i) for i in range(min(k, m + 1)))


def first(passes):
    return next(filter(passes, count(1)))


def real(value):
    value = Fraction(value)
    return mpmath.mpf(value.numerator) / value.denominator


def in_mpmath(method, k, m, eps):
    if method == "textbook":
        return k * mpmath.exp(-m * eps / k)
    if method == "union":
        return k * mpmath.exp(m * mpmath.log1p(-eps / k))
    term, total = mpmath.exp(m * mpmath.log1p(-eps)), 0
    for i in range(k):
        total, term = total + term, term * (m - i) / (i + 1) * eps / (1 - eps)
    return total


def solve(method, k, **question):
    return sample_size("scenario" if method == "binomial" else "strips", k=k, method=method, **question)


def test_the_ladder_for_rectangles():
    size = sample_size("rectangle", eps=0.05, delta="5%")
    assert {method: rung.value for method, rung in size.ladder.items()} == {
        "textbook": 351,
        "union": 349,
        "binomial": 153,
        "best": 153,
    }
    assert (size.m, size.method, size.proof, size.at_least) == (351, "textbook", "strips", 153)
    assert size.ladder["best"].saving == pytest.approx(1 - 153 / 351)


@given(st.integers(1, 6), errors, risks)
def test_binomial_by_brute_force(k, eps, delta):
    assert solve("binomial", k, eps=eps, delta=delta).m == first(lambda m: tail(k, m, eps) <= delta)


@given(st.integers(1, 6), errors, risks)
def test_union_by_brute_force(k, eps, delta):
    assert solve("union", k, eps=eps, delta=delta).m == first(lambda m: k * (1 - eps / k) ** m <= delta)


@given(eps=errors, delta=risks)
def test_unequal_strips_by_brute_force(tmp_path_factory, eps, delta):
    path = tmp_path_factory.getbasetemp() / "unequal.toml"
    path.write_text(UNEQUAL)
    expected = first(lambda m: (1 - eps / 2) ** m + 2 * (1 - eps / 4) ** m <= delta)
    assert sample_size(path, eps=eps, delta=delta, method="union").m == expected


@given(st.integers(1, 4), errors, risks)
def test_best_is_the_least_over_the_proofs(n, eps, delta):
    def passes(m):
        return min(2 * n * (1 - eps / (2 * n)) ** m, 3**n * (1 - eps) ** m, tail(2 * n, m, eps)) <= delta

    size = sample_size("monomial", n=n, eps=eps, delta=delta, method="best")
    assert size.m == first(passes)
    assert 1 <= size.at_least <= size.m


@pytest.mark.parametrize("method", ["union", "binomial"])
@given(k=st.integers(1, 5), more=st.integers(40, 900), eps=errors)
def test_a_tie_passes_and_a_hair_below_it_does_not(method, k, more, eps):
    m = 12 * k * k + more
    delta = tail(k, m, eps) if method == "binomial" else k * (1 - eps / k) ** m
    hair = delta / 10**700
    assert [solve(method, k, eps=eps, delta=delta + side * hair).m for side in (1, 0, -1)] == [m, m, m + 1]


@pytest.mark.parametrize(
    ("problem", "question", "expected"),
    [
        ("finite", {"H": "2^32000000", "eps": "1/2", "delta": "1/4"}, 32_000_002),
        ("monomial", {"n": 10**9, "eps": "2/3", "delta": "1/9"}, 10**9 + 2),
        ("scenario", {"k": 10**6, "eps": "1/2", "delta": "1/2"}, 2 * 10**6 - 1),
    ],
)
def test_ties_too_large_to_multiply_out(problem, question, expected):
    assert sample_size(problem, method="best", **question).m == expected


@pytest.mark.parametrize("method", ["textbook", "union", "binomial"])
@pytest.mark.parametrize(
    ("k", "eps", "delta"),
    [
        (4, "1e-8", "0.05"),
        (4, "0.01", "0.00998965083"),
        (100, "1e-700", "1e-10000"),
        (3, "1e-40", "0." + "9" * 60),
        (7, "0." + "9" * 50, "1e-3000"),
        (2000, "1e-100", "0.05"),
        (2000, "0.3", "0.9"),
    ],
)
def test_large_sizes_pass_and_one_less_fails_in_mpmath(method, k, eps, delta):
    m = solve(method, k, eps=eps, delta=delta).m
    with mpmath.workprec(m.bit_length() + 600):
        assert in_mpmath(method, k, m, real(eps)) <= real(delta) < in_mpmath(method, k, m - 1, real(eps))


def test_ten_thousand_digits_are_right_and_print_without_changing_python():
    limit = sys.get_int_max_str_digits()
    size = sample_size("interval", eps="1e-10000", delta="0.05")
    m = size.ladder["binomial"].value
    with mpmath.workdps(10_050):
        eps = mpmath.mpf(10) ** -10_000
        assert in_mpmath("binomial", 2, m, eps) <= real("0.05") < in_mpmath("binomial", 2, m - 1, eps)
    digits = size.to_dict()["at_least"]
    assert (len(digits), int(digits[-4000:])) == (10_001, m % 10**4000)
    assert digits in repr(size)
    assert sys.get_int_max_str_digits() == limit


def test_a_huge_class_stays_a_power():
    with mpmath.workdps(40):
        expected = int(mpmath.ceil(200 * (32_000_001 * mpmath.log(2) + mpmath.log(20))))
    assert sample_size("finite-agnostic", H="2^32000000", eps=0.1, delta=0.05).m == expected


@pytest.mark.parametrize("power", [9, 30, 1000])
def test_counting_a_vast_class(power):
    with mpmath.workdps(power + 30):
        expected = int(mpmath.ceil((10**power * mpmath.log(3) + mpmath.log(10)) / -mpmath.log(real("0.9"))))
    assert sample_size("monomial", n=f"10^{power}", eps=0.1, delta=0.1, method="best").m == expected


@pytest.mark.parametrize("method", ["textbook", "union", "binomial"])
@given(k=st.integers(1, 8), power=st.integers(3, 40), delta=risks, digits=st.integers(2, 25))
def test_eps_is_the_least_decimal_that_passes(method, k, power, delta, digits):
    m = 10**power + 7
    eps = solve(method, k, m=m, delta=delta, digits=digits).eps
    assert len(eps.as_tuple().digits) == digits
    with mpmath.workdps(120):
        below = eps.next_minus(Context(prec=digits))
        assert in_mpmath(method, k, m, real(eps)) <= real(delta) < in_mpmath(method, k, m, real(below))


@given(k=st.integers(1, 6), more=st.integers(30, 200), eps=errors, digits=st.integers(2, 25))
def test_delta_is_rounded_up(k, more, eps, digits):
    exact = tail(k, k + more, eps)
    expected = Context(prec=digits, rounding=ROUND_CEILING).divide(exact.numerator, exact.denominator)
    assert solve("binomial", k, m=k + more, eps=eps, digits=digits).delta == expected


@pytest.mark.parametrize("method", ["union", "binomial"])
def test_an_exact_eps_or_delta_is_not_rounded_away(method):
    assert solve(method, 1, m=2, delta="0.81").eps == Decimal("0.1")
    assert solve(method, 1, m=2, eps="0.1").delta == Decimal("0.81")
    assert solve(method, 1, m=10**7, eps="0.9").delta == Decimal("1e-10000000")


def test_too_few_examples_promise_nothing():
    size = sample_size("rectangle", m=100, eps=0.05)
    assert size.delta is None
    assert "no δ below 1" in size.to_dict()["remark"]
    assert float(size.ladder["best"].value) == pytest.approx(float(tail(4, 100, Fraction(1, 20))), abs=1e-6)
    assert sample_size("rectangle", m=3, delta=0.05, method="best").eps is None


def test_a_bound_that_does_not_depend_on_eps_has_no_least_eps(tmp_path):
    (tmp_path / "p.toml").write_text('title = "Fixed"\n[[regions]]\ncount = 2\nmass = "1/4"\n')
    with pytest.raises(TooLarge, match="every ε"):
        sample_size(tmp_path / "p.toml", m=300, delta=0.05)


def test_a_proof_can_be_chosen():
    question = {"n": 10, "eps": 0.1, "delta": 0.05}
    assert sample_size("monomial", **question).m == 1199
    counted = sample_size("monomial", proof="counting", **question)
    assert (counted.m, list(counted.ladder)) == (140, ["textbook", "union", "best"])
    assert sample_size("monomial", proof="strips", method="best", **question).proof == "strips"


@pytest.mark.parametrize(
    ("problem", "question", "message"),
    [
        ("strips", {"k": 4, "method": "binomial"}, "premise of its own"),
        ("scenario", {"k": 4, "method": "union"}, "no regions or hypotheses"),
        ("rectangle", {"proof": "strips", "method": "binomial"}, "the proof binomial has one"),
        ("rectangle", {"proof": "counting"}, "no proof called"),
        ("rectangle", {"method": "binomal"}, "did you mean binomial"),
        ("monomial", {}, "needs a value for n"),
        ("monomial", {"n": 2, "parameters": {"n": 3}}, "given twice"),
        ("rectangle", {"m": 10}, "exactly two"),
        ("rectangle", {"eps": None}, "exactly two"),
        ("rectangle", {"eps": 5}, "write 5%"),
        ("rectangle", {"delta": 1}, "delta must lie strictly between 0 and 1"),
        ("rectangle", {"eps": float("nan")}, "eps must be a number"),
        ("rectangle", {"eps": []}, "is empty"),
        ("rectangle", {"eps": None, "m": 2.5}, "whole number"),
        ("rectangle", {"eps": None, "m": 9, "digits": 0}, "digits"),
    ],
)
def test_bad_questions_are_refused_with_the_reason(problem, question, message):
    with pytest.raises(InputError, match=message):
        sample_size(problem, **{"eps": 0.05, "delta": 0.05, **question})


def test_strips_that_overflow_eps_are_refused(tmp_path):
    (tmp_path / "p.toml").write_text('title = "Too much"\n[[strips]]\ncount = 3\nmass = "eps/2"\n')
    with pytest.raises(InputError, match="3"):
        sample_size(tmp_path / "p.toml", eps=0.1, delta=0.1)


@pytest.mark.parametrize(
    "question",
    [
        {"k": 4, "eps": "9e-10001"},
        {"k": 4, "delta": "9e-10001"},
        {"k": 101, "eps": "9e-101"},
        {"k": 10**6 + 1},
        {"k": 101, "eps": None, "m": "1e111"},
        {"k": 4, "eps": None, "m": "1e30000"},
        {"k": 4, "eps": None, "m": 10, "digits": 1001},
        {"k": 4, "delta": None, "m": "1e20"},
        {"k": range(1, 10**9)},
    ],
)
def test_questions_past_a_limit_are_refused(question):
    with pytest.raises(TooLarge):
        sample_size("scenario", **{"eps": 0.05, "delta": 0.05, "method": "binomial", **question})


def test_in_the_ladder_a_method_past_its_limit_is_marked():
    ladder = sample_size("box", d=10**6, eps=0.05, delta=0.05).ladder
    assert ladder["binomial"].value is None
    assert "k up to 1,000,000" in ladder["binomial"].remark
    assert ladder["best"].value < ladder["union"].value < ladder["textbook"].value
    assert "might give less" in ladder["best"].remark


def test_the_best_has_no_reservation_where_the_missing_method_cannot_win():
    best = sample_size("monomial", n=10**9, eps=0.05, delta=0.05).ladder["best"]
    assert (best.proof, best.remark) == ("counting", "")


def test_lists_give_every_combination():
    table = sample_size("box", d=range(1, 3), eps=["0.05", Fraction(1, 10)], delta=0.05, method="binomial")
    expected = [
        first(lambda m, k=k, n=n: tail(k, m, Fraction(1, n)) <= Fraction(1, 20)) for k in (2, 4) for n in (20, 10)
    ]
    assert [row.m for row in table] == expected
    assert [row["m"] for row in table.to_dict()["rows"]] == list(map(str, expected))


def test_results_survive_pickling_and_json():
    size = sample_size("monomial", n=3, eps=0.1, delta=0.1, explain=True)
    assert pickle.loads(pickle.dumps(size)).text() == size.text()
    assert json.loads(json.dumps(size.to_dict())) == size.to_dict()


def test_threads_get_the_same_answers_and_leave_the_precision_alone():
    def ask(power):
        return sample_size("monomial", n=2, eps=f"1e-{power}", delta=0.05, explain=True).to_dict()

    powers, precision, interval = [1, 300, 2, 60, 8, 900] * 4, ctx.prec, sys.getswitchinterval()
    alone = list(map(ask, powers))
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(ask, powers)) == alone
    finally:
        sys.setswitchinterval(interval)
    assert ctx.prec == precision
