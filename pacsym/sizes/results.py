"""What `sample_size` returns: one answer, or a table of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pacsym.document.blocks import Document
from pacsym.document.result import ResultForNotes
from pacsym.notation.print import to_sympy_text
from pacsym.sizes.documents import csv_text, ladder_document, table_document
from pacsym.sizes.rungs import Rungs, exact_text


class SampleSize(Rungs, ResultForNotes):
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
        return csv_text([self])

    def document(self) -> Document:
        return ladder_document(self)

    def __repr__(self) -> str:
        return self.text()


@dataclass(frozen=True, repr=False)
class SizeTable(ResultForNotes):
    """An answer for each combination of the listed values. The last of parameters, m, ε and δ varies fastest."""

    rows: Sequence[SampleSize]

    def __iter__(self) -> Iterator[SampleSize]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def to_dict(self) -> dict[str, Any]:
        return {"rows": [row.to_dict() for row in self.rows]}

    def csv(self) -> str:
        return csv_text(self.rows)

    def document(self) -> Document:
        return table_document(self.rows)

    def __repr__(self) -> str:
        return self.text()
