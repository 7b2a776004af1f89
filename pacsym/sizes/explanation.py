"""An answer worked as a lecturer would: the substitution, and the failure bound on both sides of it."""

from collections.abc import Callable
from typing import TypeAlias

from flint import fmpq

from pacsym.document.markup import LONG_NUMBER, Marked, mathematics, number, sign, words, written
from pacsym.errors import TooLarge
from pacsym.numeric.decimals import Scaled, rounded, to_fraction
from pacsym.numeric.evaluate import Unsettled, Value, value_of
from pacsym.numeric.precision import working_precision
from pacsym.problems.formulas import decay
from pacsym.sizes.bounds import ClosedForm, FailureBound, UnionBound
from pacsym.sizes.limits import MAX_BITS
from pacsym.sizes.thresholds import Question, compare
from pacsym.terms import DELTA, EPS, Ln, M, Term, integer_text

_EQUALS = sign(" = ")
_FAILURE_DIGITS = 6
_MOST_AGREEMENT = 512  # bits; a number this near a decimal is cut off below it

_Equals: TypeAlias = Callable[[Scaled], bool] | None


def explanation(bound: FailureBound, question: Question, answer: int | Scaled) -> tuple[Marked, ...]:
    lead = words("failure bound ") + mathematics(bound.term)
    if isinstance(answer, int):
        eps, delta = question.eps, question.delta
        short = answer < 10**LONG_NUMBER
        here = sign("m = ") + number(integer_text(answer)) if short else words("this ") + sign("m")
        below = sign("m = ") + number(integer_text(answer - 1)) if short else sign("m − 1", "m - 1")
        sides = [_side(bound, here, answer, eps, delta), _side(bound, below, answer - 1, eps, delta)]
        return *_substitution(bound, answer, eps, delta), lead, *sides
    assert question.m is not None
    if question.eps is None:
        lower = rounded(answer.exact * (1 - fmpq(1, 10 ** (question.digits + 1))), question.digits, up=False)
        places = [(sign("ε = ", r"\epsilon =") + number(str(one)), one.exact) for one in (answer, lower)]
        return lead, *(_side(bound, place, question.m, eps, question.delta) for place, eps in places)
    value = _failure(bound, question.m, question.eps, question.digits + 3)
    is_exact = value.text == str(answer.trimmed())
    return lead, sign("  = ") + value + (" exactly" if is_exact else words(", rounded up to ") + number(str(answer)))


def _substitution(bound: FailureBound, m: int, eps: fmpq, delta: fmpq) -> list[Marked]:
    """m ≥ (18/0.01) ln(18/0.01) = 1800 × 7.4955… = 13491.97…, so 13492. Not every bound can be solved for m."""
    point = {EPS: eps, DELTA: delta}

    def rough(term: Term) -> Marked:
        return _truncated(lambda: value_of(term, point), 5)

    steps = decay(bound.proof)
    if isinstance(bound, ClosedForm):
        solved, working = steps.bound, rough(1 / steps.rate) + sign(" × ", r"\times") + rough(steps.logarithm)
    elif isinstance(bound, UnionBound) and len(bound.proof.families) == 1:
        with working_precision(64):
            if value_of(steps.rate, point) == 1:
                return []
        rate = -Ln(1 - steps.rate)
        divisor = rough(rate)
        divisor = sign("(") + divisor + sign(")") if "e" in divisor.text else divisor
        solved, working = steps.logarithm / rate, rough(steps.logarithm) + sign(" / ") + divisor
    else:
        return []
    numerals = {letter: written(to_fraction(value)) for letter, value in point.items()}
    if compare(bound, m, eps, delta)[0] == 0:
        result = number(integer_text(m)) + " exactly"
    else:
        result = _just_under(m, lambda: value_of(solved, point) - (m - 1))
        result += words(", so ") + number(integer_text(m)) if m < 10**LONG_NUMBER else ", which is rounded up"
    return [
        mathematics(M >= solved) + _EQUALS + mathematics(solved.substitute(numerals)),
        sign("  = ") + working + _EQUALS + result,
    ]


def _just_under(m: int, fraction: Callable[[], Value]) -> Marked:
    """m − 1 + fraction, with decimals enough to show that it is not whole."""
    first, _ = _leading(fraction, 2)
    if first.exponent < -12:
        return number(integer_text(m - 1)) + sign(" + ") + _truncated(fraction, 2)
    places = max(2, -first.exponent - 1)
    decimals = first.digits // 10 ** (-first.exponent - places)
    return number(f"{integer_text(m - 1)}.{decimals:0{places}}…")


def _side(bound: FailureBound, place: Marked, m: int, eps: fmpq, delta: fmpq) -> Marked:
    """The bound at one point, to as many digits as show which side of δ it is on."""
    side, _ = compare(bound, m, eps, delta)
    lead = words("  at ") + place + ": "
    if side == 0:
        return lead + sign("δ", r"\delta") + " exactly"
    gap, _ = _leading(lambda: side * (bound.at(m, eps) - delta), 2)
    agreeing = rounded(delta, 2, up=False).exponent - gap.exponent
    if agreeing > 2 * _FAILURE_DIGITS:
        offset = sign("δ + ", r"\delta +") if side > 0 else sign("δ − ", r"\delta -")
        return lead + offset + _with_ellipsis(gap)
    relation = sign(" > δ", r"> \delta") if side > 0 else sign(" < δ", r"< \delta")
    return lead + _failure(bound, m, eps, max(_FAILURE_DIGITS, agreeing + 1)) + relation


def _failure(bound: FailureBound, m: int, eps: fmpq, digits: int) -> Marked:
    return _truncated(
        lambda: bound.at(m, eps), digits, lambda decimal: bound.equals(m, eps, fmpq(decimal.digits), decimal.exponent)
    )


def _truncated(evaluate: Callable[[], Value], digits: int, equals: _Equals = None) -> Marked:
    """The first digits, and an ellipsis if there are more."""
    first, is_all = _leading(evaluate, digits, equals)
    if 0 < first.exponent <= 12 and not is_all:  # zeros must not stand for digits that were cut off
        first, is_all = _leading(evaluate, digits + first.exponent + 1, equals)
    return number(str(first.trimmed())) if is_all else _with_ellipsis(first)


def _leading(evaluate: Callable[[], Value], digits: int, equals: _Equals = None) -> tuple[Scaled, bool]:
    """The first digits of a number that is not negative, at rising precision, and whether they are all of it."""
    bits = 4 * digits + 64
    while True:
        with working_precision(bits):
            try:
                value = evaluate()
            except Unsettled:  # as in ln(1 − p), until 1 − p can be told from 1
                value = None
            if type(value) is fmpq or (value is not None and value == 0):
                first = rounded(value, digits, up=False)
                return first, first == rounded(value, digits, up=True)
            if value is not None and value.rel_accuracy_bits() > 4 * digits:
                first, above = rounded(value, digits, up=False), rounded(value.upper(), digits, up=False)
                if first == above and first != rounded(value, digits, up=True):
                    return first, False
                if equals and equals(above):
                    return above, True
                if value.rel_accuracy_bits() > 4 * digits + _MOST_AGREEMENT:  # as for a tail that is all but 1
                    return first, False
                equals = None
        if (bits := 2 * bits) > 2 * MAX_BITS:
            raise TooLarge(f"the working cannot be shown within the limit of {MAX_BITS:,} bits")


def _with_ellipsis(first: Scaled) -> Marked:
    mantissa, letter, exponent = str(first).partition("e")
    return number(f"{mantissa}…{letter}{exponent}")
