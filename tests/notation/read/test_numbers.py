from decimal import Decimal
from fractions import Fraction

import pytest
import sympy

from pacsym import InputError
from pacsym.notation.read.numbers import read_fraction, read_number
from pacsym.terms import Num


@pytest.mark.parametrize(
    "value",
    [
        0.05,
        "0.05",
        " .05 ",
        "5%",
        "1/20",
        "5e-2",
        "5E-2",
        Decimal("0.05"),
        Fraction(1, 20),
        sympy.Rational(1, 20),
        r"\frac{1}{20}",
        "20^-1",
    ],
)
def test_one_twentieth(value):
    assert read_fraction(value, "ε") == Fraction(1, 20)


def test_extremes_are_exact():
    assert read_fraction("1e-10000", "ε") == Fraction(1, 10**10000)
    assert read_fraction("2^-64", "δ") == Fraction(1, 2**64)
    assert read_fraction(-1.5, "x") == Fraction(-3, 2)


def test_a_huge_power_stays_a_power():
    assert read_number("2^32000000", "H") == Num(2) ** 32000000
    with pytest.raises(InputError, match="H has too many digits"):
        read_fraction("2^32000000", "H")


@pytest.mark.parametrize(
    "value", ["", "x", "1/0", "1 < 2", "ln 2", "2^0.5", "nan", float("inf"), True, None, [1], "9^9^9^9", "1e999999999"]
)
def test_a_refusal_names_the_argument(value):
    with pytest.raises(InputError, match=r"^ε "):
        read_fraction(value, "ε")
