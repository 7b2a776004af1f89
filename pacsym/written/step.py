"""What is said of one step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from pacsym.terms import Formula, Term
from pacsym.written.notebook import Place

Status: TypeAlias = Literal["ok", "wrong", "assumed", "unknown", "unreadable"]
RESTATES = "the same as"  # how the reason begins for a line that repeats another, and so shows nothing


@dataclass(frozen=True)
class Outcome:
    status: Status
    reason: str
    point: Mapping[Any, Term] = field(default_factory=dict)  # the counterexample: a letter or a probability → its value
    claim: Formula | None = None  # what was refuted, with any declared values put in
    rests_on_a_slip: bool = False


START = Outcome("assumed", "the starting point")  # of a goal or a supposition, which is shown but is no step


@dataclass(frozen=True)
class Step:
    """`line` is where the step arrives in the source. In a notebook, `cell` and `cell_line` give that place too."""

    line: int
    status: Status
    reason: str
    statement: str  # as it was read
    latex: str | None = None  # None if it was not read
    counterexample: dict[str, str] | None = None
    evidence: str | None = None  # the counterexample in words
    formula: Formula | None = field(default=None, repr=False, compare=False)
    cell: int | None = None
    cell_line: int | None = None

    @property
    def place(self) -> str:
        return Place(self.line, self.cell, self.cell_line).text

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None and name != "formula"}
