"""The answer to one question, by each method."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from pacsym.document.text import words_text
from pacsym.document.words import Typesetter, Words
from pacsym.numeric.decimals import Scaled, fraction_text
from pacsym.terms import Formula, Term


@dataclass(frozen=True)
class Rung:
    """The answer by one method. With no `value`, `remark` says why; beside a value, it is a reservation."""

    method: str
    proof: str
    value: int | Decimal | None
    saving: float | None  # as a share of the textbook's value, where both are at hand
    remark: str
    condition: Formula = field(repr=False)
    working: tuple[Words, ...] = field(default=(), repr=False)

    def to_dict(self, unknown: str) -> dict[str, Any]:
        result: dict[str, Any] = {unknown: exact_text(self.value), "proof": self.proof}
        working = [words_text(line, Typesetter()).strip() for line in self.working]
        optional = {"remark": self.remark, "explanation": working}
        if self.saving is not None:
            result["saving"] = round(self.saving, 6)
        return result | {key: value for key, value in optional.items() if value}


@dataclass(frozen=True, repr=False)
class Rungs:
    """ε, δ and m, of which the one named by `unknown` was solved for by `method`, and is None if that gave nothing.

    A given ε or δ is a Fraction, and one solved for is a Decimal. `ladder` has every method that was asked for.
    """

    problem: str
    title: str
    parameters: Mapping[str, Term]
    unknown: Literal["m", "eps", "delta"]
    eps: Fraction | Decimal | None
    delta: Fraction | Decimal | None
    m: int | None
    method: str
    ladder: Mapping[str, Rung]
    at_least: int | None = None
    hard_distribution: str | None = None  # the one that rules out anything below `at_least`

    @property
    def proof(self) -> str:
        return self.ladder[self.method].proof


def exact_text(value: Fraction | Decimal | int | None) -> str | None:
    """A number as JSON gives it. A decimal keeps its trailing zeros, which are significant."""
    if isinstance(value, Decimal):
        _, digits, exponent = value.as_tuple()
        return str(Scaled(int("".join(map(str, digits))), int(exponent)))
    return None if value is None else fraction_text(value)
