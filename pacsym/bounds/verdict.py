"""A verdict on a bound, as people and programs read it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pacsym.bounds.comparison import RelationName
from pacsym.bounds.growth import GrowthName
from pacsym.bounds.witness import Witness
from pacsym.document.rows import labelled
from pacsym.kernel.certificate import to_certificate
from pacsym.kernel.theorem import Theorem
from pacsym.notation.escaping import markdown_text
from pacsym.notation.print import range_latex, range_text, to_latex, to_sympy_text, to_text
from pacsym.prover.explanation import point_json
from pacsym.prover.refute.counterexamples import Values
from pacsym.terms import Formula, Term


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """Whether a bound is true (`status`), and how it compares with the derived one (`relation`)."""

    status: Literal["valid", "invalid", "unknown"]
    feedback: str
    statement: Formula  # the answer, as it was read
    range: tuple[Formula, ...]
    derived: Term
    notes: tuple[str, ...] = ()
    bound: Term | None = None
    relation: RelationName = "unknown"
    comparison: str = ""
    smaller_at: Values | None = None
    hints: tuple[str, ...] = ()
    theorem: Theorem | None = None
    witness: Witness | None = None
    growth: GrowthName | None = None
    looseness: float | None = None  # the bound over the derived one, at ε = δ = 1/20 and parameters of 10
    canonical: str = ""  # the same for bounds that have the same normal form

    @cached_property
    def certificate(self) -> dict[str, Any] | None:
        return to_certificate(self.theorem) if self.theorem else None

    def to_dict(self, certificate: bool = True) -> dict[str, Any]:
        return {
            "status": self.status,
            "relation": self.relation,
            "read_as": None if self.bound is None else to_sympy_text(self.bound),
            "statement": to_text(self.statement),
            "range": range_text(self.range),
            "derived": to_sympy_text(self.derived),
            "feedback": self.feedback,
            "hints": list(self.hints),
            "notes": list(self.notes),
            "growth": self.growth,
            "smaller_at": None if self.smaller_at is None else point_json(self.smaller_at),
            "premises": [premise.name for premise in self.theorem.premises] if self.theorem else [],
            "witness": self.witness and self.witness.to_dict(),
            "certificate": self.certificate if certificate else None,
        }

    def text(self) -> str:
        rows = [("Read as", to_text(self.statement)), ("Range", range_text(self.range))]
        rows += [("Note", note) for note in self.notes]
        return labelled([*rows, (self.status.capitalize(), self.feedback), *self._remarks()])

    def _repr_markdown_(self) -> str:
        parts = [f"${to_latex(self.statement)}$ for ${range_latex(self.range)}$"]
        rows = [(self.status.capitalize(), self.feedback), *self._remarks(), *[("Note", note) for note in self.notes]]
        parts += [f"**{label}.** " + (f"`{text}`" if label == "Run" else markdown_text(text)) for label, text in rows]
        return "\n\n".join(parts)

    def __repr__(self) -> str:
        return f"<{self.status}, {self.relation}: {to_text(self.statement)}>"

    def _remarks(self) -> list[tuple[str, str]]:
        rows = [("Relation", self.comparison)] if self.comparison else []
        rows += [("Hint", hint) for hint in self.hints]
        if self.theorem:
            names = "; ".join(premise.name for premise in self.theorem.premises)
            rows.append(("Assumed", f"The proof rests on these premises: {names}."))
        return rows + ([("Run", self.witness.command)] if self.witness and self.witness.command else [])
