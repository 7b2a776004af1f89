"""How far a question may go. Past these it is refused at once."""

from flint import fmpq

from pacsym.errors import TooLarge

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
