"""A calculation as on a blackboard: one relation and one reason a line."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Concatenate, Literal, ParamSpec, TypeAlias

from pacsym.calc.order import chained, relation
from pacsym.document.words import Words
from pacsym.kernel.facts import FACTS
from pacsym.kernel.rules import Sequent
from pacsym.prover.search.prover import Prover
from pacsym.terms import Formula, Term

Role: TypeAlias = Literal["event", "sum", "union", "tail", "markov", "exponential"]
_Given = ParamSpec("_Given")


@dataclass(frozen=True)
class Link:
    """One checked step. Its statement holds, within the range, wherever its conditions do."""

    rule: str
    proof: Sequent
    conditions: tuple[Formula, ...] = ()
    remark: Words = ()  # for the reader: why the rule applies
    action: Words = ()  # for the reader: what was done, where that says more than the rule's name

    @classmethod
    def of(cls, main: Sequent, proof: Sequent, *conditions: Sequent, remark: Words = (), action: Words = ()) -> Link:
        """A step that takes its name from the kernel fact `main`, and whose conditions have all been proved."""
        return cls(FACTS[main.rule].title, proof, tuple(part.statement for part in conditions), remark, action)


@dataclass(frozen=True)
class Line:
    role: Role
    link: Link  # the line before ≤ term
    proof: Sequent  # the start ≤ term

    @property
    def term(self) -> Term:
        return relation(self.proof).right


@dataclass(frozen=True)
class Calc:
    prover: Prover
    start: Term
    lines: tuple[Line, ...] = ()

    def by(
        self,
        move: Callable[Concatenate[Prover, Term, _Given], tuple[Role, Link]],
        *given: _Given.args,
        **named: _Given.kwargs,
    ) -> Calc:
        """The calculation one line longer. A move bounds the last term, and says what part the new one plays."""
        role, link = move(self.prover, self.lines[-1].term if self.lines else self.start, *given, **named)
        so_far = [line.proof for line in self.lines[-1:]]
        proof = chained(self.prover, self.start <= relation(link.proof).right, *so_far, link.proof)
        return replace(self, lines=(*self.lines, Line(role, link, proof)))
