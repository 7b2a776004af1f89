"""How far a question may go, and reading its numbers. One that is out of range or past a limit is refused at once."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice

from flint import fmpq

from pacsym.errors import InputError, TooLarge
from pacsym.notation.read.numbers import read_fraction
from pacsym.numeric.decimals import to_fmpq, to_fraction
from pacsym.problems.question import as_typed

SMALLEST_POWER = 10_000  # ε and δ go down to ten to the minus this
MAX_HEIGHT_BITS = 70_000  # of the numerator and denominator of ε and δ: ten thousand digits, even at the smallest
MAX_M_DIGITS = 30_000
MAX_DIGITS = 1000
MAX_ROWS = 2000
MAX_BITS = 1 << 19  # of working precision
SMALLEST_EPS_POWER, SMALLEST_DELTA_POWER = 50_000, 10**15  # an ε or δ that is solved for goes down to 10^−this

MAX_SIDES = 10**6
FEW_SIDES = 100  # with more sides than this, the binomial sum is long, and so it is held to fewer digits:
MANY_SIDES_DIGITS = 100
_MANY_SIDES_LEAST = fmpq(1, 10**MANY_SIDES_DIGITS)


def require_binomial(sides: int, eps: fmpq | None, delta: fmpq | None, m: int | None, digits: int) -> None:
    """Refuse a question that is past the joint limits of the binomial method."""
    if sides <= FEW_SIDES:
        return
    if eps is not None and eps < _MANY_SIDES_LEAST:
        limit = f"ε down to 1e-{MANY_SIDES_DIGITS}"
    elif delta is not None and 1 - delta < _MANY_SIDES_LEAST:
        limit = f"δ up to 1 − 1e-{MANY_SIDES_DIGITS}"
    elif m is not None and m > 10 ** (MANY_SIDES_DIGITS + 10):
        limit = f"m up to 1e{MANY_SIDES_DIGITS + 10}"
    elif m is not None and digits > MANY_SIDES_DIGITS:
        limit = f"up to {MANY_SIDES_DIGITS} digits"
    else:
        return
    raise TooLarge(f"with k above {FEW_SIDES} (here {sides:,}), the binomial method takes {limit}")


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def listed(value: object, name: str) -> list[object]:
    """The items of a list, or the one value given."""
    if not (isinstance(value, Iterable) and is_list(value)):
        return [value]
    items = list(islice(value, MAX_ROWS + 1))
    if not items:
        raise InputError(f"the list of values of {name} is empty")
    if any(item is None for item in items):
        raise InputError(f"{name} must be a number, not None")
    return items


def within_limits(probability: Fraction | None, name: str) -> fmpq | None:
    """ε or δ, if it is given."""
    if probability is None:
        return None
    number = to_fmpq(probability)
    if number.height_bits() > SMALLEST_POWER and number < fmpq(10) ** -SMALLEST_POWER:
        raise TooLarge(f"{name} is below the limit of 1e-{SMALLEST_POWER}")
    if number.height_bits() > MAX_HEIGHT_BITS:
        raise TooLarge(f"{name} has more than the limit of {SMALLEST_POWER:,} significant digits")
    return number


def read_count(value: object) -> int:
    """m."""
    number = to_fmpq(read_fraction(value, "m"))
    if number.q != 1 or number < 1:
        raise InputError(f"m must be a whole number, at least 1, not {as_typed(value, to_fraction(number))}")
    if number.height_bits() > MAX_M_DIGITS and number >= fmpq(10) ** MAX_M_DIGITS:
        raise TooLarge(f"m has more than the limit of {MAX_M_DIGITS:,} digits")
    return int(number.p)


def read_digits(digits: object) -> int:
    if type(digits) is not int or digits < 1:
        raise InputError(f"digits must be a whole number, at least 1, not {str(digits)[:40]}")
    if digits > MAX_DIGITS:
        raise TooLarge(f"digits can be at most {MAX_DIGITS:,}")
    return digits
