from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction

import pytest
from flint import arb
from hypothesis import given
from hypothesis import strategies as st

from pacsym.numeric.decimals import fraction_text, nearest, number_text, rounded, rounded_roughly, to_fmpq
from pacsym.numeric.precision import working_precision

positives = st.builds(
    lambda top, bottom, power: Fraction(top, bottom) * Fraction(10) ** power,
    st.integers(1, 10**9) | st.sampled_from([1, 999999, 10**6 + 1]),
    st.integers(1, 1000) | st.just(1),
    st.integers(-60, 60),
)


@given(positives, st.integers(1, 12), st.booleans())
def test_rounding_agrees_with_the_decimal_module(value, digits, up):
    context = Context(prec=digits, rounding=ROUND_CEILING if up else ROUND_FLOOR)
    result = rounded(to_fmpq(value), digits, up=up)
    assert result.value == context.divide(Decimal(value.numerator), Decimal(value.denominator))
    assert len(str(result.digits)) == digits


@pytest.mark.parametrize(
    ("value", "down", "up"),
    [("-0.126", "-0.13", "-0.12"), ("0", "0", "0"), ("1000", "1000", "1000"), ("0.9991", "0.99", "1")],
)
def test_a_rational_of_either_sign_is_rounded_in_the_stated_direction(value, down, up):
    found = [rounded_roughly(to_fmpq(Fraction(value)), 2, up=way) for way in (False, True)]
    assert found == [to_fmpq(Fraction(down)), to_fmpq(Fraction(up))]


@pytest.mark.parametrize(
    ("value", "positional", "scientific"),
    [("-0.0012346", "-0.001235", "-1.235e-3"), ("99996", "100000", "1.000e5"), ("2", "2.000", "2.000e0")],
)
def test_the_nearest_decimal_keeps_its_zeros(value, positional, scientific):
    shown = nearest(arb(value), 4)
    assert (shown.text(positional=True), shown.text(positional=False)) == (positional, scientific)


@given(positives, st.integers(1, 12))
def test_a_ball_is_rounded_outward(value, digits):
    with working_precision(53):
        ball = arb(to_fmpq(value))
    assert rounded(ball, digits, up=False).value <= value <= rounded(ball, digits, up=True).value


def test_an_exponent_too_large_to_multiply_out():
    with working_precision(128):
        assert str(rounded(arb(-(10**12)).exp(), 3, up=False)) == "5.59e-434294481904"


@given(positives)
def test_numbers_read_back(value):
    assert Fraction(number_text(value)) == Fraction(fraction_text(value)) == value


@pytest.mark.parametrize(
    ("value", "shown", "in_json"),
    [("351", "351", "351"), ("1/20", "0.05", "1/20"), ("1/3", "1/3", "1/3"), ("1e-100", "1e-100", "1e-100")],
)
def test_the_forms_of_a_number(value, shown, in_json):
    assert (number_text(Fraction(value)), fraction_text(Fraction(value))) == (shown, in_json)
