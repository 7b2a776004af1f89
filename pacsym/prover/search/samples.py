"""The signs that polynomials take at sample points. They tell the search which subgoals are false."""

from collections.abc import Iterator
from functools import lru_cache
from math import prod
from random import Random
from typing import Any

from flint import arb

from pacsym.numeric.evaluate import Undefined, Unsettled, value_of
from pacsym.numeric.precision import working_precision
from pacsym.prover.effort import Effort
from pacsym.prover.rationals import as_rational
from pacsym.prover.sampling import BITS, Sampler, is_blurred, presumed
from pacsym.prover.search.polynomials import Atoms, Key, Poly
from pacsym.terms import Formula, Term

_POINTS = 40
_OPERATIONS_A_MOVE = 40
_FREE_VALUES = (0, 1, -1, 2, -3, 0.5, -0.25, 0.125, 10, -20, 1000, -1000, 2**-10, -(2**-10), 1.5, -0.75)


class _Values(dict[Term, Any]):
    """One point. An unknown that no hypothesis mentions gets its value when it is first asked for."""

    def __init__(self, number: int, values: dict[Term, Any]) -> None:
        super().__init__(values)
        self.number = number

    def __missing__(self, unknown: Term) -> Any:
        self[unknown] = arb(Random(f"{self.number} {unknown!r}").choice(_FREE_VALUES))
        return self[unknown]


@lru_cache(maxsize=256)
def points_of(hypotheses: tuple[Formula, ...]) -> list[_Values]:
    with working_precision(BITS):
        sampler = Sampler([(hypothesis, True) for hypothesis in hypotheses])
        found: dict[tuple[Any, ...], None] = {}
        for point in sampler.points(3 * _POINTS // 2, patience=16):
            found[tuple(point[unknown] for unknown in sampler.unknowns)] = None
            if len(found) == _POINTS and len(sampler.unknowns) > 1:
                break
        balls = [[arb(value_of(v, {}) if isinstance(v, Term) else v) for v in values] for values in found]
    repeats = 1 + _POINTS // (len(balls) + 1)
    return [_Values(i, dict(zip(sampler.unknowns, ball, strict=True))) for i, ball in enumerate(balls * repeats)]


class Samples:
    def __init__(self, hypotheses: tuple[Formula, ...], atoms: Atoms, effort: Effort) -> None:
        self._effort = effort
        self.points = points_of(hypotheses)
        self._atoms = atoms
        self._rows: list[tuple[_Values, dict[int, Any]]] = [(point, {}) for point in self.points]
        self._signs: dict[Key, frozenset[int]] = {}

    def allow(self, poly: Poly, strict: bool = False) -> bool:
        """False if some point shows that the polynomial is not positive, or not non-negative."""
        key = Key(poly)
        if key not in self._signs:
            seen = set()
            for place, value in self._evaluate(poly):
                if value < 0:
                    self._rows.insert(0, self._rows.pop(place))  # a point that refutes one subgoal refutes its kin
                    return False
                seen.add(int(value > 0))
            self._signs[key] = frozenset(seen)
        return -1 not in self._signs[key] and not (strict and 0 in self._signs[key])

    def signs(self, poly: Poly) -> frozenset[int]:
        key = Key(poly)
        if key not in self._signs:
            self._signs[key] = frozenset((value > 0) - (value < 0) for _, value in self._evaluate(poly))
        return self._signs[key]

    def direction(self, poly: Poly) -> int:
        """1 if the polynomial is nowhere negative, −1 if it is nowhere positive, and otherwise 0."""
        return 1 if self.allow(poly) else -1 if self.allow(-poly) else 0

    def truths(self, formula: Formula) -> set[bool | None]:
        return {presumed(formula, point) for point in self.points} - {None}

    def allow_formula(self, formula: Formula) -> bool:
        self._effort.spend(formula.node_count() // _OPERATIONS_A_MOVE)
        return all(presumed(formula, point) is not False for point in self.points)

    def least(self, poly: Poly) -> Any:
        """A rational near the smallest value, or None."""
        values = [value.mid() for _, value in self._evaluate(poly)]
        return as_rational(min(values)) if values else None

    def tightest(self, poly: Poly) -> dict[Term, Any] | None:
        """The point at which the polynomial's terms come closest to cancelling."""
        margins = []
        for point, known in self._rows:
            terms = self._terms(poly, point, known)
            size = sum(map(abs, terms), arb(0))
            if size > 0:
                margins.append((float(sum(terms, arb(0)) / size), point.number, point))
        return min(margins, key=lambda margin: margin[:2])[2] if margins else None

    def _evaluate(self, poly: Poly) -> Iterator[tuple[int, Any]]:
        monomials = [(arb(coefficient), powers) for coefficient, powers in self._atoms.monomials(poly)]
        atoms = self._atoms.degrees(poly)
        for place, (point, known) in enumerate(self._rows):
            if self._fill(atoms, point, known):
                total = arb(0)
                for value, powers in monomials:
                    for atom, exponent in powers:
                        value = value * (known[atom] if exponent == 1 else prod([known[atom]] * exponent))
                    total += value
                if not is_blurred(total):
                    yield place, total

    def _terms(self, poly: Poly, point: _Values, known: dict[int, Any]) -> list[Any]:
        if not self._fill(self._atoms.degrees(poly), point, known):
            return []
        terms = []
        for value, powers in self._atoms.monomials(poly):
            for atom, exponent in powers:
                value = value * prod([known[atom]] * exponent)
            terms.append(value)
        return terms

    def _fill(self, atoms: dict[int, int], point: _Values, known: dict[int, Any]) -> bool:
        """Evaluate the atoms at the point, and say whether all of them have values there."""
        for atom in atoms:
            if atom not in known:
                try:
                    known[atom] = arb(value_of(self._atoms.terms[atom], point))
                except (Undefined, Unsettled):
                    known[atom] = None
            if known[atom] is None:
                return False
        return True
