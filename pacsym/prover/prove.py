"""`prove`: a claim as typed, and its verdict as a person reads it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pacsym.document.rows import labelled
from pacsym.kernel.certificate import to_certificate
from pacsym.notation.escaping import markdown_text
from pacsym.notation.informal import require_formal
from pacsym.notation.print import range_latex, range_text, to_latex, to_sympy_text, to_text
from pacsym.notation.read.reader import read, read_assumptions, read_formula
from pacsym.prover.decision import Decision, decide, is_consistent, missing_condition
from pacsym.prover.explanation import ProofLine, failure_text, point_json, point_text, proof_lines
from pacsym.prover.refute.counterexamples import satisfy
from pacsym.terms import Formula, Implies, variables

_UNMET = "no values were found that meet the assumptions, and assumptions that clash would prove anything"


@dataclass(frozen=True)
class Outcome:
    """The verdict on a claim. `status` is proved, refuted or unknown."""

    status: str
    reason: str
    certificate: dict[str, Any] | None
    counterexample: dict[str, str] | None
    _claim: Formula
    _assumptions: tuple[Formula, ...]
    _lines: tuple[ProofLine, ...]
    _missing: Formula | None
    _notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "claim": to_text(self._claim),
            "range": self._range(),
            "reason": self.reason,
            "notes": list(self._notes),
            "proof": [
                {"statement": to_text(line.statement), "reason": line.reason, "case": list(map(to_text, line.cases))}
                for line in self._lines
            ],
            "counterexample": self.counterexample,
            "missing_condition": None if self._missing is None else to_sympy_text(self._missing),
            "certificate": self.certificate,
        }

    def text(self) -> str:
        rows = [("Read as", to_text(self._claim)), ("Range", self._range())]
        rows += [("Note", note) for note in self._notes]
        rows.append((self.status.capitalize(), self.reason))
        if self._missing is not None:
            rows.append(("Hint", f"It is proved once you also assume {to_text(self._missing)}."))
        width = min(60, max((len(to_text(line.statement)) for line in self._lines), default=0))
        proof = [
            f"  ({number}) {to_text(line.statement):{width}}   {_reason(line)}"
            for number, line in enumerate(self._lines, 1)
        ]
        return "\n".join([labelled(rows), *proof])

    def _repr_markdown_(self) -> str:
        scope = f" for ${range_latex(self._assumptions)}$" if self._assumptions else ""
        parts = [f"${to_latex(self._claim)}${scope}", f"**{self.status.capitalize()}.** {markdown_text(self.reason)}"]
        if self._missing is not None:
            parts.append(f"It is proved once you also assume ${to_latex(self._missing)}$.")
        steps = [f"1. ${to_latex(line.statement)}$: {markdown_text(_reason(line))}" for line in self._lines]
        return "\n\n".join([*parts, "\n".join(steps), *map(markdown_text, self._notes)]).strip()

    def __repr__(self) -> str:
        return f"<{self.status}: {to_text(self._claim)}>"

    def _range(self) -> str:
        free = [to_text(x) for x in variables(self._claim) if x not in variables(*self._assumptions)]
        parts = [range_text(self._assumptions)] if self._assumptions else []
        return "; ".join(parts + [f"any real {', '.join(free)}"] * bool(free)) or "no variables"


def prove(claim: object, assume: Iterable[object] | str = (), *, rename: Mapping[str, str] | None = None) -> Outcome:
    """Prove or refute a claim, for all real values that meet the assumptions."""
    formula, assumptions = read_formula(claim, rename=rename), tuple(read_assumptions(assume, rename=rename))
    for part in (formula, *assumptions):
        require_formal(part)
    notes = list(read(claim, rename=rename).notes)
    decision = decide(formula, assumptions) if is_consistent(assumptions) else Decision("unknown", reason=_UNMET)
    theorem, point = decision.theorem, decision.counterexample
    if theorem is not None:
        reason = "The kernel has checked every step."
        if isinstance(formula, Implies) and satisfy([*assumptions, formula.args[0]]) is None:
            notes.append("No values were found that meet the claim's own condition, so it may say nothing.")
    elif point is not None:
        reason = f"At {point_text(point)}, " if point else ""
        reason += failure_text(formula, point) + "."
    else:
        reason = decision.reason[0].upper() + decision.reason[1:] + "."
    return Outcome(
        decision.status,
        reason,
        to_certificate(theorem) if theorem else None,
        None if point is None else point_json(point),
        formula,
        assumptions,
        tuple(proof_lines(theorem)) if theorem else (),
        missing_condition(formula, assumptions) if point else None,
        tuple(notes),
    )


def _reason(line: ProofLine) -> str:
    return line.reason + (f"; where {' and '.join(map(to_text, line.cases))}" if line.cases else "")
