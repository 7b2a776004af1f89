"""The three arguments: regions that must be hit, Hoeffding's inequality, and the binomial tail."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pacsym.calc.calc import Calc, Line
from pacsym.calc.order import chained
from pacsym.calc.solving import solve_for_m, sufficient
from pacsym.kernel import rules
from pacsym.kernel.rules import Sequent
from pacsym.kernel.theorem import Premise, Theorem
from pacsym.problems.formulas import decay
from pacsym.problems.methods import moves
from pacsym.problems.methods.maxima import knowing_least_mass
from pacsym.problems.methods.obligations import default_range
from pacsym.problems.methods.premises import FAILURE, premises_of
from pacsym.problems.problem import BinomialProof, HoeffdingProof, Problem, Proof, RegionProof
from pacsym.prover.search.prover import Prover
from pacsym.terms import DELTA, Formula, Implies, M, Prob, Term, guarded


@dataclass(frozen=True)
class Argument:
    """P[failure] bounded line by line, down to a term that is at most δ once m ≥ `bound`."""

    proof: Proof
    range: tuple[Formula, ...]
    prover: Prover
    premises: tuple[Premise, ...]
    lines: tuple[Line, ...]

    @property
    def bound(self) -> Term:
        return decay(self.proof).bound

    @cached_property
    def sufficient(self) -> Sequent:
        """m ≥ bound ⇒ P[failure] ≤ δ."""
        enough = M >= self.bound
        small = sufficient(solve_for_m(self.prover, decay(self.proof), strict=False), rules.assume(enough))
        return rules.discharge(enough, chained(self.prover, Prob(FAILURE) <= DELTA, self.lines[-1].proof, small))

    @cached_property
    def theorem(self) -> Theorem:
        return self.theorem_of(self.sufficient)

    def theorem_of(self, implication: Sequent) -> Theorem:
        """The theorem A ⇒ B, for a B that is defined everywhere."""
        claim = implication.statement
        assert isinstance(claim, Implies)
        condition = claim.args[0]
        defined_and_true = rules.assume(guarded(condition))
        true = rules.conjunct(condition, defined_and_true)
        proof = rules.discharge(defined_and_true.statement, rules.modus_ponens(implication, true))
        return Theorem(claim, self.range, self.premises, proof)


def argue(problem: Problem, proof: Proof, range_: Sequence[Formula] | None = None) -> Argument:
    """The argument on the given range, or on the default one. Raises NotProved where a side condition fails."""
    assumptions = tuple(default_range(problem) if range_ is None else range_)
    premises = premises_of(problem, proof)
    start = Calc(knowing_least_mass(Prover(assumptions), proof), Prob(FAILURE))
    given = [rules.assume(premise.formula) for premise in premises]
    if isinstance(proof, RegionProof):
        chain = _by_regions(start, proof, *given)
    elif isinstance(proof, HoeffdingProof):
        chain = _by_hoeffding(start, proof, *given)
    else:
        chain = _by_binomial_tail(start, proof, *given)
    return Argument(proof, assumptions, start.prover, premises, chain.lines)


def _by_regions(failure: Calc, proof: RegionProof, premise: Sequent) -> Calc:
    *counts_and_masses, cover = _parts(premise)
    chain = (
        failure.by(moves.inclusion, cover)  # ≤ P[some region is missed]
        .by(moves.union_bound)  # ≤ Σ P[region i is missed]
        .by(moves.independent_draws, proof, counts_and_masses)  # ≤ Σ Kⱼ (1 − pⱼ)^m
    )
    if len(proof.families) > 1:
        chain = chain.by(moves.least_mass, proof)  # ≤ K (1 − p)^m
    return chain.by(moves.exponential_bound, proof)  # ≤ K e^(−mp)


def _by_hoeffding(failure: Calc, proof: HoeffdingProof, premise: Sequent, inequality: Sequent) -> Calc:
    count, cover = _parts(premise)
    return (
        failure.by(moves.inclusion, cover)  # ≤ P[some estimate is off by more than t]
        .by(moves.union_bound)  # ≤ Σ P[estimate i is]
        .by(moves.hoeffding_each, proof, count, inequality)  # ≤ 2K e^(−2mt²)
    )


def _by_binomial_tail(failure: Calc, proof: BinomialProof, premise: Sequent) -> Calc:
    return (
        failure.by(moves.binomial_bound, premise)  # ≤ P[Binomial(m, ε) ≤ k − 1]
        .by(moves.markov, proof)  # ≤ a^(k−1) (1 − ε(a − 1)/a)^m
        .by(moves.exponential_bound, proof)  # ≤ a^(k−1) e^(−mε(a − 1)/a)
    )


def _parts(premise: Sequent) -> list[Sequent]:
    return [rules.conjunct(part, premise) for part in premise.statement.args]
