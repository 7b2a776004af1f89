"""Steps between numbers: 1800 × 7.496 ≈ 13492."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pacsym.notation.print import to_text
from pacsym.prover.explanation import decimal_text
from pacsym.terms import Abs, Ceil, Eq, Ln, Log, Mul, Neg, Num, Pow, Term, as_term, integer_literal, integer_text
from pacsym.written.rounding import decide_rounded, half_unit, rounded_decimals
from pacsym.written.scope import Scope
from pacsym.written.step import Outcome

_ROUGHLY = Fraction(1, 20)


@dataclass(frozen=True)
class Size:
    """The numbers that a chain has given as m so far. `strict` is for m > …, which allows one less."""

    values: Sequence[Term]
    strict: bool

    def shortfall(self, number: Term, scope: Scope) -> Outcome | None:
        """A whole number given as m must not be below the true value."""
        whole = integer_literal(number)
        for value in self.values if whole is not None else ():
            if decide_rounded(value <= number + int(self.strict), scope.decide).status == "refuted":
                true = f"{to_text(value)} is {decimal_text(value, {}, len(str(whole)[:30]) + 2)}"
                enough = decimal_text(Ceil(value), {}, 30).removeprefix("about ")
                return Outcome("wrong", f"m must be rounded up: {true}, so {whole} is too few and {enough} is needed")
        return None


def judge_numbers(
    left: Term, right: Term, scope: Scope, approximate: bool, cut_short: bool, size: Size | None
) -> Outcome:
    """left = right or left ≈ right, where neither has a letter."""
    if _numeral(left) is not None and _numeral(right) is None:
        left, right = right, left
    is_exact = scope.decide(Eq(left, right)).status == "proved"
    status = "proved" if is_exact else _agreement(left, right, scope, approximate, cut_short, size is not None)
    if status != "refuted" and size and (short := size.shortfall(right, scope)):
        return short
    if status == "proved":
        how = ", rounded up" if size and integer_literal(right) is not None else ", to the digits shown"
        return Outcome("ok", "arithmetic" + how * (not is_exact))
    if status == "unknown":
        return Outcome("unknown", "the two sides are too close, or too large, to compare")
    if approximate and _numeral(right) is None and scope.proves(Abs(left - right) <= _ROUGHLY * Abs(left)):
        return Outcome("assumed", "an approximation, good to within 5%")
    values = f"{to_text(left)} is {decimal_text(left, {}, 7)}"
    values += (
        f", not {to_text(right)}"
        if _numeral(right) is not None
        else f" and {to_text(right)} is {decimal_text(right, {}, 7)}"
    )
    return Outcome("wrong", _slip(left, right, scope, approximate, size is not None) + values)


def _numeral(term: Term) -> Num | None:
    """The numeral that a side is, its sign aside. 1.35 × 10⁴ is one."""
    size = term.args[0] if isinstance(term, Neg) else term
    if isinstance(size, Mul) and len(size.args) == 2 and isinstance(size.args[0], Num):
        digits, power = size.args
        exponent = integer_literal(power.args[1]) if isinstance(power, Pow) and power.args[0] == Num(10) else None
        return None if exponent is None or abs(exponent) > 10_000 else Num(digits.digits, digits.exponent + exponent)
    return size if isinstance(size, Num) else None


def _leeway(numeral: Num, approximate: bool, cut_short: bool, rounds_up: bool) -> list[Fraction]:
    """How far below and above a numeral the number that it stands for may be."""
    half = half_unit(numeral) if numeral.exponent or approximate else Fraction(0)
    rough = numeral.value * _ROUGHLY
    if numeral.exponent >= 0:  # ≈ 2400 may be rounded to hundreds
        digits = integer_text(numeral.digits)
        half = max(half, min(half * 10 ** (len(digits) - len(digits.rstrip("0"))), rough))
    if rounds_up and numeral.exponent == 0:  # a size that is one too few gets a message of its own
        return [max(half, min(2 * half, rough), Fraction(1)), max(half, Fraction(1))]
    return [half, 2 * half if cut_short else half]


def _agreement(left: Term, right: Term, scope: Scope, approximate: bool, cut_short: bool, rounds_up: bool) -> str:
    """Whether `right` is what `left` rounds to."""
    below = above = Fraction(0)
    if (numeral := _numeral(right)) is not None:
        below, above = _leeway(numeral, approximate, cut_short, rounds_up)[:: -1 if isinstance(right, Neg) else 1]
        right = as_term(-numeral.value if isinstance(right, Neg) else numeral.value)
    statuses = {
        decide_rounded(claim, scope.decide, 2 if cut_short else 1).status
        for claim in (left >= right - below, left <= right + above)
    }
    return "refuted" if "refuted" in statuses else "unknown" if "unknown" in statuses else "proved"


def _slip(left: Term, right: Term, scope: Scope, approximate: bool, rounds_up: bool) -> str:
    logarithms = [part for part in left.walk() if isinstance(part, Ln)]
    for base in (10, 2) if logarithms else ():
        other = left.substitute({part: Log(part.args[0], Num(base)) for part in logarithms})
        if _agreement(other, right, scope, True, False, rounds_up) == "proved":
            return f"a natural logarithm was evaluated in base {base}: "
    if (
        not approximate
        and not rounded_decimals(right)
        and _agreement(left, right, scope, True, False, False) == "proved"
    ):
        return "“=” where only “≈” holds: "
    return "the arithmetic is off: "
