"""Exact equality, which no precision can show. 3^1000000000 × (1/3)^1000000002 is 1/9 without multiplying out."""

from typing import TypeAlias

from flint import fmpq, fmpz

from pacsym.numeric.decimals import to_fmpq
from pacsym.numeric.evaluate import Point, exact_value
from pacsym.terms import Add, Div, Mul, Neg, Num, Pow, Sqrt, Term

MAX_EXACT_BITS = 1 << 25

_Powers: TypeAlias = list[tuple[fmpq, fmpq]]  # a product of rational powers of rationals


class _NotExact(Exception):
    pass


def equals_exactly(term: Term, point: Point, value: fmpq) -> bool:
    """Whether the term certainly equals this positive rational. False also where that cannot be worked out."""
    try:
        powers = [*_powers(term, point), (value, fmpq(-1))]
    except (_NotExact, ZeroDivisionError):
        return False
    if any(base <= 0 for base, _ in powers):
        return False
    return _cancel([pair for base, power in powers for pair in ((base.p, power), (base.q, -power))])


def _powers(term: Term, point: Point) -> _Powers:
    match term:
        case Mul():
            return [pair for factor in term.factors for pair in _powers(factor, point)]
        case Div():
            return _powers(term.top, point) + [(base, -power) for base, power in _powers(term.bottom, point)]
        case Pow():
            outer = _rational(term.exponent, point)
            return [(base, power * outer) for base, power in _powers(term.base, point)]
        case Sqrt():
            return [(base, power / 2) for base, power in _powers(term.argument, point)]
        case Add():
            return [(sum((_rational(part, point) for part in term.terms), fmpq(0)), fmpq(1))]
        case Neg():
            return [(-_rational(term.argument, point), fmpq(1))]
        case Num():
            return [(to_fmpq(term.value), fmpq(1))]
    if term in point:
        return [(fmpq(point[term]), fmpq(1))]
    if (value := exact_value(term, point)) is None:
        raise _NotExact
    return [(to_fmpq(value), fmpq(1))]


def _rational(term: Term, point: Point) -> fmpq:
    product = fmpq(1)
    for base, power in _powers(term, point):
        if power.q != 1 or base.height_bits() * abs(power.p) > MAX_EXACT_BITS:
            raise _NotExact
        product *= base ** int(power.p)
    return product


def _cancel(pending: list[tuple[fmpz, fmpq]]) -> bool:
    """Whether powers of positive integers multiply to 1: over coprime bases, every exponent must be 0."""
    coprime: list[tuple[fmpz, fmpq]] = []
    while pending:
        base, power = pending.pop()
        if base == 1 or power == 0:
            continue
        sharing = next((pair for pair in coprime if pair[0].gcd(base) > 1), None)
        if sharing is None:
            coprime.append((base, power))
            continue
        coprime.remove(sharing)
        other, other_power = sharing
        common = base.gcd(other)
        (times, rest), (other_times, other_rest) = _divided_out(base, common), _divided_out(other, common)
        pending += [(common, times * power + other_times * other_power), (rest, power), (other_rest, other_power)]
    return not coprime


def _divided_out(number: fmpz, factor: fmpz) -> tuple[int, fmpz]:
    """How many times the factor divides the number, and what is left."""
    if number % factor:
        return 0, number
    pairs, rest = _divided_out(number // factor, factor * factor)
    return (2 * pairs + 1, rest) if rest % factor else (2 * pairs + 2, rest // factor)
