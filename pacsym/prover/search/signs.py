"""Polynomials known to be positive, non-negative or zero.

The kernel steps are put off until a whole proof is found, so that the moves which lead nowhere cost little.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

from pacsym.kernel import rules
from pacsym.kernel.rules import Sequent
from pacsym.prover.rationals import exact_term
from pacsym.prover.search.polynomials import UNIT, Atoms, Poly, constant_of
from pacsym.terms import ONE, ZERO, Eq, Relation, Term, as_kind

Later: TypeAlias = Callable[[], Sequent]

_ONE = fmpq(1)


def later(build: Later) -> Later:
    """A proof that is built when it is first wanted, and only once."""
    built: list[Sequent] = []

    def proof() -> Sequent:
        if not built:
            built.append(build())
        return built[0]

    return proof


def above_zero(term: Term, strict: bool) -> Relation:
    return term > 0 if strict else term >= 0


def ordered(low: Term, high: Term, strict: bool) -> Relation:
    return low < high if strict else low <= high


@dataclass(frozen=True, eq=False)
class Signed:
    """poly > 0, or poly ≥ 0. The proof says so of a term t with poly = scale · t."""

    poly: Poly
    strict: bool
    proof: Later
    scale: Any = _ONE

    def times(self, factor: Any) -> Signed:
        return Signed(self.poly * factor, self.strict, self.proof, self.scale * factor)

    @property
    def term(self) -> Term:
        return as_kind(Relation, self.proof().statement).left

    def weighted(self, factor: Any = 1) -> tuple[Term, Sequent]:
        return exact_term(self.scale * factor), self.proof()


@dataclass(frozen=True, eq=False)
class Vanishing:
    """poly = 0. The proof is an equation whose two sides differ by poly."""

    poly: Poly
    proof: Later


class Conditional(NamedTuple):
    """A lemma as the sign of a polynomial. Its conditions are proved only if it turns out to be of use."""

    poly: Poly
    strict: bool
    prove: Callable[[int], Signed | None]  # takes the depth that is left


@cache
def _numeral_sign(positive: bool) -> Sequent:
    return rules.combine(above_zero(ONE if positive else ZERO, positive))


def constant(poly: Poly) -> Signed:
    """For a constant that is not negative."""
    value = constant_of(poly)
    return Signed(poly, value > 0, lambda: _numeral_sign(value > 0), value or _ONE)


def product(*factors: Signed) -> Signed:
    result = constant(UNIT)
    for factor in factors:
        result = _product_of_two(result, factor)
    return result


def square(atoms: Atoms, root: Poly) -> Signed:
    return Signed(root * root, False, later(lambda: rules.by_fact("square_nonnegative", [atoms.term(root)])))


def total(atoms: Atoms, poly: Poly, parts: Sequence[Signed], zeros: Sequence[tuple[Poly, Vanishing]] = ()) -> Signed:
    """For a polynomial that is the sum of the parts and of multiples of polynomials that vanish."""
    parts = [part for part in parts if not part.poly.is_zero()]
    if len(parts) == 1 and not zeros:
        return parts[0]
    strict = any(part.strict for part in parts)

    def build() -> Sequent:
        weighted = [part.weighted() for part in parts if not part.poly.is_constant()]
        weighted += [(atoms.term(weight), zero.proof()) for weight, zero in zeros]
        return rules.combine(above_zero(atoms.term(poly), strict), weighted)

    return Signed(poly, strict, later(build))


def difference(atoms: Atoms, zero: Vanishing, multiple: Poly, other: Vanishing) -> Vanishing:
    poly = zero.poly - multiple * other.poly

    def build() -> Sequent:
        weighted = [(ONE, zero.proof()), (atoms.term(-multiple), other.proof())]
        return rules.combine(Eq(atoms.term(poly), ZERO), weighted)

    return Vanishing(poly, later(build))


def cancel(atoms: Atoms, multiple: Signed, factor: Signed) -> Signed:
    """Divide by a factor that is known to be positive."""
    if factor.poly.is_constant():
        return multiple.times(1 / constant_of(factor.poly))
    poly = multiple.poly / factor.poly

    def build() -> Sequent:
        term = atoms.term(poly)
        whole = rules.combine(above_zero(factor.term * term, multiple.strict), [multiple.weighted(1 / factor.scale)])
        name = "cancel_positive" if multiple.strict else "cancel_nonnegative"
        return rules.by_fact(name, [factor.term, term], factor.proof(), whole)

    return Signed(poly, multiple.strict, later(build))


def weakened(signed: Signed) -> Sequent:
    return rules.combine(signed.term >= 0, [(ONE, signed.proof())]) if signed.strict else signed.proof()


def _product_of_two(a: Signed, b: Signed) -> Signed:
    for one, other in ((a, b), (b, a)):
        if one.poly.is_constant():
            return other.times(constant_of(one.poly)) if one.strict else one
    strict = a.strict and b.strict

    def build() -> Sequent:
        if strict:
            return rules.by_fact("product_positive", [a.term, b.term], a.proof(), b.proof())
        return rules.by_fact("product_nonnegative", [a.term, b.term], weakened(a), weakened(b))

    return Signed(a.poly * b.poly, strict, later(build), a.scale * b.scale)
