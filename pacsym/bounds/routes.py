"""Closed forms g for which the kernel shows that m ≥ g suffices, from any line of a problem's proofs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from math import factorial

from pacsym.bounds.setting import Setting
from pacsym.errors import TooLarge
from pacsym.kernel import rules
from pacsym.kernel.facts import exponential_series
from pacsym.kernel.rules import Refused, Sequent
from pacsym.kernel.theorem import Premise
from pacsym.notation.print import to_text
from pacsym.problems.formulas import EULER, closed_form, decay, tail_term
from pacsym.problems.methods import FAILURE, Argument
from pacsym.problems.methods.premises import noun
from pacsym.problems.problem import BinomialProof, HoeffdingProof, Proof, RegionProof
from pacsym.prover.search.prover import NotProved
from pacsym.terms import DELTA, EPS, Eq, Exp, Formula, Implies, Ln, M, Num, Prob, Term, as_term

SUCCEEDS = Prob(FAILURE) <= DELTA

Sufficiency = tuple[Sequent, tuple[Premise, ...]]


@dataclass(frozen=True, eq=False)
class Route:
    """m ≥ each of `bounds` ⇒ P[failure] ≤ δ. The proof is made when it is first wanted."""

    bounds: tuple[Term, ...]
    words: str
    _prove: Callable[[], Sufficiency]

    @cached_property
    def sufficiency(self) -> Sufficiency | None:
        """P[failure] ≤ δ with each m ≥ g among its hypotheses, and the premises that it rests on."""
        try:
            return self._prove()
        except (NotProved, Refused, TooLarge):
            return None


def proof_words(proof: Proof) -> str:
    if isinstance(proof, RegionProof):
        return "counting hypotheses" if proof.kind == "hypotheses" else f"the {noun(proof)} argument"
    return "Hoeffding's inequality" if isinstance(proof, HoeffdingProof) else "the binomial bound"


@lru_cache(maxsize=32)
def stated_routes(setting: Setting) -> list[Route]:
    """For each proof in turn, its own closed form and then its union bound before that is relaxed."""
    proofs = setting.problem.proofs
    return [route for proof in proofs for route in (closed_route(setting, proof), *_union_routes(setting, proof))]


@lru_cache(maxsize=512)
def closed_route(setting: Setting, proof: Proof) -> Route:
    def prove() -> Sufficiency:
        argument = required_argument(setting, proof)
        return rules.modus_ponens(argument.sufficient, rules.assume(M >= argument.bound)), argument.premises

    chosen = ""
    if isinstance(proof, BinomialProof):
        chosen = f", closed with a = {'e' if proof.constant == EULER else to_text(proof.constant)}"
    return Route((closed_form(proof),), proof_words(proof) + chosen, prove)


def markov_route(setting: Setting, proof: BinomialProof, constant: Term) -> Route:
    return closed_route(setting, replace(proof, constant=constant))


@lru_cache(maxsize=512)
def poisson_route(setting: Setting, proof: BinomialProof, sides: int, touch: Fraction) -> Route:
    """The tail is at most Poisson's e^(−t)·S(t) at t = mε, and ln S lies below its tangent at `touch`."""
    total, slope = poisson_tangent(sides, touch)
    bound = (Ln(1 / DELTA) + Ln(as_term(total)) - as_term(touch * slope)) / (as_term(1 - slope) * EPS)
    bounds = (bound, proof.sides / EPS)
    prove = partial(_by_poisson, setting, proof, sides, touch, bounds)
    return Route(bounds, "the binomial bound and the Poisson comparison", prove)


def poisson_tangent(sides: int, touch: Fraction) -> tuple[Fraction, Fraction]:
    """S(u) = Σ uⁱ/i! over i < k, and the slope of ln S at u."""
    terms = [touch**i / factorial(i) for i in range(sides)]
    return Fraction(sum(terms)), Fraction(sum(terms[:-1])) / sum(terms)


def required_argument(setting: Setting, proof: Proof) -> Argument:
    argument = setting.argument(proof)
    if argument is None:
        raise NotProved(SUCCEEDS)
    return argument


def line_of(argument: Argument, *roles: str) -> Sequent:
    """P[failure] ≤ the first line that has one of these roles."""
    return next(line.proof for line in argument.lines if line.role in roles)


def _union_routes(setting: Setting, proof: Proof) -> Iterator[Route]:
    if isinstance(proof, RegionProof) and len(proof.families) == 1:
        bound = decay(proof).logarithm / -Ln(1 - proof.least_mass)
        words = f"{proof_words(proof)}, stopping before 1 − x ≤ e^−x is used"
        yield Route((bound,), words, partial(_by_union, setting, proof, M >= bound))


def _by_union(setting: Setting, proof: Proof, enough: Formula) -> Sufficiency:
    argument = required_argument(setting, proof)
    line = line_of(argument, "union")
    small = argument.prover.given(rules.assume(enough)).need(line.statement.args[1] <= DELTA)
    return argument.prover.combine(SUCCEEDS, line, small), argument.premises


def _by_poisson(
    setting: Setting, proof: BinomialProof, sides: int, touch: Fraction, bounds: tuple[Term, ...]
) -> Sufficiency:
    argument = required_argument(setting, proof)
    t, u, (total, slope) = M * EPS, as_term(touch), poisson_tangent(sides, touch)
    comparison = Implies(t >= proof.sides, tail_term(proof) <= Exp(-t) * exponential_series(sides, t))
    words = "Cited from Anderson and Samuels (1967): when mε is at least k, the binomial tail is at most Poisson's."
    prover = argument.prover.given(*[rules.assume(M >= bound) for bound in bounds])
    below_poisson = rules.modus_ponens(rules.assume(comparison), prover.need(t >= proof.sides))
    tangent = rules.series_tangent(Num(sides), t, u, prover.need(t >= 0), prover.need(u >= 0))
    room, rise = rules.gap(tangent.statement), tangent.statement.args[1].args[1].args[0]
    scaled = prover.fact("product_nonnegative", prover.combine(room >= 0, tangent), a=Exp(-t), b=room)
    joined = prover.fact("exp_sum", a=-t, b=rise)
    exponent = as_term(slope - 1) * t - as_term(touch * slope)
    tidied = rules.congruence(Exp(-t + rise), Exp(exponent), prover.combine(Eq(-t + rise, exponent)))
    small = prover.need(as_term(total) * Exp(exponent) <= DELTA)
    links = [line_of(argument, "tail"), below_poisson, scaled, small]
    result = prover.combine(SUCCEEDS, *links, (total, joined), (-total, tidied))
    return result, (*argument.premises, Premise("Poisson comparison", words, comparison))
