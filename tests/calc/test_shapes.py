from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pacsym.calc.shapes import collected, tidy
from pacsym.notation.print import to_text
from pacsym.notation.read.reader import read_term
from pacsym.numeric.evaluate import exact_value
from pacsym.terms import Add, Div, Mul, Neg, Num, Var

LEAVES = st.sampled_from([Var("x"), Var("y"), *map(Num, range(5)), Num(25, -2)])
TERMS = st.recursive(
    LEAVES,
    lambda inner: st.one_of(
        *[st.builds(kind, inner, inner) for kind in (Add, Mul, Div)],
        st.builds(Neg, inner),
        st.builds(pow, inner, st.integers(-2, 3)),
    ),
    max_leaves=8,
)


@given(TERMS)
def test_reshaping_keeps_the_value(term):
    point = {Var("x"): Fraction(3, 7), Var("y"): Fraction(-5, 11)}
    value = exact_value(term, point)
    assume(value is not None)
    assert exact_value(tidy(term), point) == exact_value(collected(term), point) == value


@pytest.mark.parametrize(
    ("written", "shown"),
    [("eps/(2*9)", "ε/18"), ("(1 - 0.1) eps/4", "9ε/40"), ("3^9", "19683"), ("2*3^50", "2·3⁵⁰"), ("2n*2n", "4n²")],
)
def test_textbook_shapes(written, shown):
    assert to_text(tidy(read_term(written))) == shown
