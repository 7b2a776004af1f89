"""Reading the numbers of a question, and refusing those that are out of range or past a limit."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from itertools import islice

from flint import fmpq

from pacsym.errors import InputError, TooLarge
from pacsym.notation.read.numbers import read_fraction
from pacsym.numeric.decimals import to_fmpq, to_fraction
from pacsym.problems.question import as_typed
from pacsym.sizes.ladder import METHODS
from pacsym.sizes.limits import MAX_DIGITS, MAX_HEIGHT_BITS, MAX_M_DIGITS, MAX_ROWS, SMALLEST_POWER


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


def read_method(method: object) -> str:
    if isinstance(method, str) and method in METHODS:
        return method
    near = get_close_matches(str(method)[:40].lower(), METHODS, 1)
    advice = f"did you mean {near[0]}?" if near else f"the methods are {', '.join(METHODS)}"
    raise InputError(f"no method is called {str(method)[:40]!r}; {advice}")
