"""What `sample_size` returns: one answer, or a table of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from pacsym.document.markup import Marked
from pacsym.notation.print import to_sympy_text
from pacsym.numeric.decimals import Scaled, fraction_text
from pacsym.terms import Formula, Term

if TYPE_CHECKING:
    from pacsym.sizes.pages import Page

Answer: TypeAlias = int | Decimal


@dataclass(frozen=True)
class Rung:
    """The answer by one method. With no `value`, `remark` says why; beside a value, it is a reservation."""

    method: str
    proof: str
    value: Answer | None
    saving: float | None  # as a share of the textbook's value, where both are at hand
    remark: str
    condition: Formula = field(repr=False)
    working: tuple[Marked, ...] = field(default=(), repr=False)

    def to_dict(self, unknown: str) -> dict[str, Any]:
        result: dict[str, Any] = {unknown: exact_text(self.value), "proof": self.proof}
        optional = {"remark": self.remark, "explanation": [line.text.strip() for line in self.working]}
        if self.saving is not None:
            result["saving"] = round(self.saving, 6)
        return result | {key: value for key, value in optional.items() if value}


class _Shown(ABC):
    """The forms in which a result is shown."""

    @abstractmethod
    def _page(self) -> "Page": ...

    def text(self) -> str:
        return self._page().text()

    def markdown(self) -> str:
        return self._page().markdown()

    def latex(self) -> str:
        return self._page().latex()

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        return self.text()


@dataclass(frozen=True, repr=False)
class SampleSize(_Shown):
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

    def to_dict(self) -> dict[str, Any]:
        result: dict[str, Any] = {
            "problem": self.problem,
            "parameters": {name: to_sympy_text(value) for name, value in self.parameters.items()},
            **{name: exact_text(getattr(self, name)) for name in ("eps", "delta", "m")},
            "solved_for": self.unknown,
            "method": self.method,
            **self.ladder[self.method].to_dict(self.unknown),
        }
        floor = {"at_least": exact_text(self.at_least)} if self.unknown == "m" and "best" in self.ladder else {}
        if floor:
            result |= floor | {"hard_distribution": self.hard_distribution}
        if len(self.ladder) > 1:
            result["ladder"] = {method: rung.to_dict(self.unknown) for method, rung in self.ladder.items()}
            result["ladder"]["best"] |= floor
        return result

    def csv(self) -> str:
        return SizeTable((self,)).csv()

    def _page(self) -> "Page":
        from pacsym.sizes.pages import ladder_page

        return ladder_page(self)


@dataclass(frozen=True, repr=False)
class SizeTable(_Shown):
    """An answer for each combination of the listed values. The last of parameters, m, ε and δ varies fastest."""

    rows: Sequence[SampleSize]

    def __iter__(self) -> Iterator[SampleSize]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def to_dict(self) -> dict[str, Any]:
        return {"rows": [row.to_dict() for row in self.rows]}

    def csv(self) -> str:
        from pacsym.sizes.pages import csv_text

        return csv_text(self.rows)

    def _page(self) -> "Page":
        from pacsym.sizes.pages import table_page

        return table_page(self.rows)


def exact_text(value: Fraction | Decimal | int | None) -> str | None:
    """A number as JSON gives it. A decimal keeps its trailing zeros, which are significant."""
    if isinstance(value, Decimal):
        _, digits, exponent = value.as_tuple()
        return str(Scaled(int("".join(map(str, digits))), int(exponent)))
    return None if value is None else fraction_text(value)
