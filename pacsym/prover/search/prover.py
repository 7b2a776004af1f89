"""The prover, as the rest of pacsym uses it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pacsym.errors import TooLarge
from pacsym.kernel import rules
from pacsym.kernel.facts import FACTS
from pacsym.kernel.rules import Refused, Sequent
from pacsym.kernel.theorem import Theorem
from pacsym.numeric.precision import working_precision
from pacsym.prover.effort import FULL_EFFORT, Effort, Exhausted, NotProved
from pacsym.prover.sampling import BITS
from pacsym.prover.search.fingerprint import normal_text
from pacsym.prover.search.logic import Case
from pacsym.prover.search.polynomials import MAX_ATOMS
from pacsym.terms import Formula, Node, Operand, Term, as_term, guarded

__all__ = ["NotProved", "Prover"]

# None of these can make a wrong theorem. Each only means that this line of search is over.
_DEAD_ENDS = (Exhausted, NotProved, Refused, TooLarge, ZeroDivisionError, RecursionError)


class Prover:
    """Proves statements from assumptions. Its sequents rest on `guarded(assumption)`."""

    def __init__(self, assumptions: Iterable[Formula] = (), effort: int = FULL_EFFORT) -> None:
        self.assumptions = tuple(dict.fromkeys(assumptions))
        self._allowed, self._effort = effort, Effort(effort)
        self._case = Case([rules.assume(guarded(assumption)) for assumption in self.assumptions], self._effort)

    def given(self, *proofs: Sequent) -> Prover:
        """A prover that knows these too."""
        other = Prover(effort=self._allowed)
        other.assumptions, other._case = self.assumptions, Case([*self._case.known.values(), *proofs], other._effort)
        return other

    def show(self, formula: Formula) -> Sequent | None:
        """A proof of exactly this statement, or None if none was found."""
        try:
            with self._working() as case:
                return case.show(formula)
        except _DEAD_ENDS:
            return None

    def need(self, formula: Formula) -> Sequent:
        proof = self.show(formula)
        if proof is None:
            raise NotProved(formula)
        return proof

    def fact(self, name: str, *given: Sequent, **letters: Node | Operand) -> Sequent:
        """An instance of a named fact. Conditions that are not given are proved."""
        values = [letters[letter.name] for letter in FACTS[name].letters]
        nodes = [value if isinstance(value, Node) else as_term(value) for value in values]
        proofs = {proof.statement: proof for proof in given}
        conditions = [proofs.get(condition) or self.need(condition) for condition in rules.instance(name, nodes)[0]]
        return rules.by_fact(name, nodes, *conditions)

    def combine(self, goal: Formula, *weighted: Sequent | tuple[Operand, Sequent]) -> Sequent:
        """The kernel's `combine`, with the divisors proved not to be zero. A weight is 1 unless given."""
        pairs = [(1, part) if isinstance(part, Sequent) else part for part in weighted]
        try:
            with self._working() as case:
                return case.context.combine(goal, [(as_term(weight), proof) for weight, proof in pairs])
        except Exhausted:
            raise NotProved(goal) from None

    def normal_text(self, term: Term) -> str:
        """A text that is the same for terms with the same normal form."""
        try:
            with self._working() as case:
                return normal_text(case.context, term)
        except _DEAD_ENDS:
            return repr(term)

    def theorem(self, claim: Formula, proof: Sequent) -> Theorem:
        """A proved claim, with the proofs that its terms are defined."""
        return Theorem(claim, self.assumptions, (), self.given(proof).need(guarded(claim)))

    @contextmanager
    def _working(self) -> Iterator[Case]:
        """Each request gets the whole allowance of effort, and room in the table of atoms."""
        with working_precision(BITS):
            self._effort.left, finished = self._allowed, False
            try:
                yield self._case
                finished = True
            finally:
                # A search that was cut short is on record as a failure, so its context must not be used again.
                if not finished or self._case.atoms_used > MAX_ATOMS // 2:
                    self._case = Case(self._case.known.values(), self._effort)
