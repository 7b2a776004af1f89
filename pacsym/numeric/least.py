"""The least whole number that passes a test, in a few dozen tests however many digits it has."""

import math
from collections.abc import Callable
from typing import NamedTuple

from flint import arb

from pacsym.numeric.decimals import whole_near
from pacsym.numeric.precision import working_precision

_GUARD_BITS = 64


class Probe(NamedTuple):
    """A certified verdict on one number, and an untrusted hint: a smooth quantity that is 0 where passing begins."""

    passes: bool
    distance: arb


def least_passing(test: Callable[[int, int], Probe], guess: int, most: int | None = None) -> int | None:
    """An n ≥ 1 that passed while n − 1 failed or is 0, or None if `most` fails. For a monotone test it is the least.

    `test(n, bits)` should give its distance to about that many bits. Secant steps choose what to test, with
    bisection wherever they do not shrink fast enough, as in Brent's method. Only the verdicts decide.
    """
    low, high = 0, None  # low fails, and high passes
    nearest: list[tuple[arb, int]] = []
    steps: list[int] = []
    n, growth = max(1, guess), 2
    while True:
        n = n if most is None else min(n, most)
        agreement = n.bit_length() - min((abs(n - seen).bit_length() for _, seen in nearest), default=n.bit_length())
        bits = min(3 * max(agreement, 0), n.bit_length()) + _GUARD_BITS
        passes, distance = test(n, bits)
        low, high = (low, n) if passes else (n, high)
        if high == low + 1 or low == most:
            return high
        with working_precision(bits):
            if distance.is_finite():
                nearest = sorted([*nearest, (distance.mid(), n)], key=lambda pair: abs(pair[0]))[:2]
            proposal = _secant(nearest) if steps else n + max(1, n >> 12) * (-1 if passes else 1)
        if proposal is not None and proposal in (low, high):
            proposal += 1 if proposal == low else -1
        origin = nearest[0][1] if nearest else n
        inside = proposal is not None and low < proposal < (high or low << 16)
        if proposal is None or not inside or (len(steps) > 2 and 2 * abs(proposal - origin) > steps[-2]):
            proposal, growth = (_between(low, high), growth) if high else (low * growth, growth * growth)
        steps.append(abs(proposal - origin))
        n = proposal


def least_where(passes: Callable[[int], bool], most: int) -> int | None:
    """The same search from 1 up to `most`, for a test that gives no hint of the distance."""
    return least_passing(lambda n, _: Probe(passes(n), arb.nan()), 1, most)


def _secant(nearest: list[tuple[arb, int]]) -> int | None:
    """Where the line through two points meets zero, rounded up."""
    if len(nearest) < 2:
        return None
    (distance, n), (other_distance, other) = nearest
    step = distance * (other - n) / (distance - other_distance)
    return n + whole_near(step) if step.is_finite() and abs(step) < n << 16 else None


def _between(low: int, high: int) -> int:
    """Halfway, and on a logarithmic scale while the two are far apart."""
    return math.isqrt(max(low, 1) * high) if high > 4 * max(low, 1) else (low + high) // 2
