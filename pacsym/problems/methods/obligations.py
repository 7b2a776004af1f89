"""What a problem file must satisfy before any command relies on it."""

from collections.abc import Iterator
from functools import lru_cache

from pacsym.calc.shapes import collected
from pacsym.errors import InputError
from pacsym.notation.print import to_text
from pacsym.problems.formulas import counting_range, decay, total_mass
from pacsym.problems.methods.premises import mass_sum
from pacsym.problems.problem import BinomialProof, HoeffdingProof, Problem, Proof
from pacsym.prover.search.prover import Prover
from pacsym.terms import DELTA, EPS, ZERO, Formula, M, Term, Whole, guarded, variables


def default_range(problem: Problem) -> list[Formula]:
    conditions = [condition for parameter in problem.parameters for condition in parameter.conditions]
    return [ZERO < EPS, EPS < 1, ZERO < DELTA, DELTA < 1, *counting_range(M), *conditions]


@lru_cache(maxsize=64)
def require_sound(problem: Problem) -> None:
    """Refuse a problem unless, for each of its proofs, the counts and masses are proved to make sense."""
    assumptions = default_range(problem)
    if any(p.conditions not in ((), counting_range(p.variable)) for p in problem.parameters):
        from pacsym.prover.decision import require_consistent

        try:
            require_consistent(assumptions)
        except InputError as error:
            raise InputError(f"{problem.name}: in the ranges of the parameters, {error}") from None
    prover = Prover(assumptions)
    for proof in problem.proofs:
        for subject, requirement, obligation in _obligations(proof):
            if prover.show(guarded(obligation)) is None:
                raise InputError(f"{problem.name}: {subject}, {_fault(requirement, obligation, assumptions)}")


def _obligations(proof: Proof) -> Iterator[tuple[str, str, Formula]]:
    """Each as: what the file says, what that must be, and the formula to prove."""

    def about(key: str, term: Term) -> str:
        return f"in [{proof.name}], {key} is {to_text(term)[:200]}"

    if isinstance(proof, BinomialProof):
        yield about("sides", proof.sides), "at least 1", proof.sides >= 1
        yield about("sides", proof.sides), "a whole number", Whole(proof.sides)
        yield about("constant", proof.constant), "above 1", proof.constant > 1
        return
    if isinstance(proof, HoeffdingProof):
        yield about("count", proof.count), "at least 1", proof.count >= 1
        return
    count = decay(proof).coefficient
    for family in proof.families if len(proof.families) > 1 else ():
        yield about("a count", family.count), "at least 0", family.count >= 0
    yield about("the total count" if len(proof.families) > 1 else "count", count), "at least 1", count >= 1
    for family in proof.families:
        yield about("mass", family.mass), "above 0", family.mass > 0
    if proof.kind == "strips":
        mass = total_mass(proof.families)
        worked = " = ".join(dict.fromkeys([mass_sum(proof).text[:400], to_text(collected(mass))[:400]]))
        yield f"the strips add up to {worked}", "at most ε", mass <= EPS
    for family in proof.families:
        yield about("mass", family.mass), "at most 1", family.mass <= 1


def _fault(requirement: str, obligation: Formula, assumptions: list[Formula]) -> str:
    from pacsym.prover.explanation import point_text
    from pacsym.prover.refute.counterexamples import refute

    point = refute(obligation, assumptions)
    if point is None:
        return f"and pacsym could not prove that this is {requirement}, as it must be"
    shown = {variable: point[variable] for variable in variables(obligation)}
    return f"but that must be {requirement}" + (f" (it fails at {point_text(shown)})" if shown else "")
