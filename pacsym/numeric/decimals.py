"""Exact numbers and balls as decimals, rounded in a stated direction."""

import math
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, fmpq, fmpz

from pacsym.numeric.precision import Value, working_precision
from pacsym.terms import integer_text


@dataclass(frozen=True)
class Scaled:
    """The number `digits` × 10^`exponent`. The exponent may be far too large to multiply out."""

    digits: int
    exponent: int

    @property
    def value(self) -> Fraction:
        return to_fraction(self.exact)

    @property
    def exact(self) -> fmpq:
        return self.digits * fmpq(10) ** self.exponent

    @property
    def magnitude(self) -> int:
        """The power of ten of the first digit."""
        return len(integer_text(abs(self.digits))) + self.exponent - 1

    def trimmed(self) -> "Scaled":
        """The same number without trailing zeros."""
        text = integer_text(self.digits)
        zeros = len(text) - len(text.rstrip("0")) if self.digits else 0
        return Scaled(self.digits // 10**zeros, self.exponent + zeros if self.digits else 0)

    def text(self, *, positional: bool) -> str:
        """As in 0.0499, or else as in 4.99e-2."""
        sign, text = "-" if self.digits < 0 else "", integer_text(abs(self.digits))
        point = self.magnitude + 1
        if not positional:
            return f"{sign}{text[0]}.{text[1:]}".removesuffix(".") + f"e{integer_text(point - 1)}"
        if self.exponent >= 0:
            return sign + text + "0" * self.exponent
        return sign + (f"{text[:point]}.{text[point:]}" if point > 0 else f"0.{'0' * -point}{text}")

    def __str__(self) -> str:
        """Positional where that is easy to read."""
        return self.text(positional=self.exponent <= 12 and self.magnitude >= -5)


def to_fmpq(value: Fraction | int) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def to_fraction(value: Value) -> Fraction:
    """An fmpq, or a ball of radius 0, as a Fraction."""
    if type(value) is fmpq:
        return Fraction(int(value.p), int(value.q))
    mantissa, exponent = value.man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def whole_near(value: arb) -> int:
    """The midpoint of a ball, rounded up to a whole number."""
    mantissa, exponent = map(int, value.mid().man_exp())
    return mantissa << exponent if exponent >= 0 else -(-mantissa >> min(-exponent, mantissa.bit_length()))


def rounded(value: Value, digits: int, *, up: bool) -> Scaled:
    """A positive number to so many significant digits: not below any point of the ball if `up`, else not above."""
    bits = 4 * digits + 64
    if type(value) is not fmpq:
        with working_precision(bits + value.bits()):
            value = value.upper() if up else value.lower()
        bits += value.bits() + value.man_exp()[1].bit_length()
    if not value > 0:
        return Scaled(0, 0)
    with working_precision(bits):
        # The estimate may be one too low, which leaves a digit too many.
        exponent = int(arb(value).log_base(10).lower().floor().unique_fmpz()) - digits + 1
        if type(value) is fmpq:
            scaled = value / fmpq(10) ** exponent
            whole = int(scaled.ceil() if up else scaled.floor())
        else:
            scaled = value / arb(10) ** exponent if exponent >= 0 else value * arb(10) ** -exponent
            whole = int((scaled.upper().ceil() if up else scaled.lower().floor()).unique_fmpz())
    while whole >= 10**digits:
        whole, exponent = -(-whole // 10) if up else whole // 10, exponent + 1
    return Scaled(whole, exponent)


def rounded_roughly(value: fmpq, digits: int, up: bool) -> fmpq:
    """A quick guess for a search, of either sign. Next to a power of ten it may have one digit more or fewer."""
    if value == 0:
        return value
    unit = fmpq(10) ** (math.floor(math.log10(abs(int(value.p))) - math.log10(int(value.q))) + 1 - digits)
    return ((value / unit).ceil() if up else (value / unit).floor()) * unit


def nearest(ball: arb, digits: int) -> Scaled:
    """The middle of a ball, rounded to the nearest decimal of so many significant digits. It bounds nothing."""
    mantissa, _, power = ball.mid().str(digits, radius=False).partition("e")
    whole, _, places = mantissa.partition(".")
    return Scaled(int(whole + places), int(power or 0) - len(places))


def as_decimal(value: Fraction) -> Scaled | None:
    """The number as a decimal, if it has one that ends."""
    twos = (value.denominator & -value.denominator).bit_length() - 1
    fives = round(math.log(value.denominator >> twos, 5))
    if fmpz(5) ** fives != value.denominator >> twos:
        return None
    places = max(twos, fives)
    return Scaled(int(value.numerator * fmpz(5) ** (places - fives)) << (places - twos), -places).trimmed()


def number_text(value: Fraction | int) -> str:
    """An exact number as people type it: 351, 0.05, 1e-100, or 1/3 where no decimal will do."""
    decimal = as_decimal(Fraction(value))
    return fraction_text(value) if decimal is None else str(decimal)


def fraction_text(value: Fraction | int) -> str:
    """An exact number as JSON gives it: 351 or 1/20, but 1e-100 rather than a hundred zeros."""
    if value.denominator >= 10**20 and (decimal := as_decimal(Fraction(value))) is not None:
        return str(decimal)
    top = integer_text(value.numerator)
    return top if value.denominator == 1 else f"{top}/{integer_text(value.denominator)}"


def count_text(value: int) -> str:
    """A whole number for a sentence: in full, unless it is a long round one."""
    return min(integer_text(value), number_text(value), key=len)
