"""Choosing, for each stretch of δ, a closed form of the binomial bound that lies below an answer.

The choice is made in floating point. It only proposes: each piece is then proved.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from math import e, inf, log

from flint import arb

from pacsym.bounds.routes import Route, markov_route, poisson_route, poisson_tangent
from pacsym.bounds.setting import Setting
from pacsym.calc.shapes import EULER
from pacsym.numeric.evaluate import Undefined, Unsettled, exact_value, value_of
from pacsym.numeric.precision import working_precision
from pacsym.problems.methods.proof import Proof
from pacsym.prover.sampling import BITS, meets
from pacsym.prover.search.samples import points_of
from pacsym.terms import DELTA, EPS, Exp, Ln, Tail, Term, as_term, variables

MAX_POISSON_SIDES = 40
_MAX_PIECES = 8
_OTHER_POINTS = 12
_SLACK = 1e-12  # so that an answer which is exactly a closed form is not lost to rounding
_CUTS = [Fraction(i, 20) for i in (19, 18, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)] + [
    Fraction(1, 10**power) for power in (2, 3, 4, 6, 9, 14, 20, 30, 50, 100, 200, 400, 1000)
]
_CONSTANTS = [Fraction(a) for a in "2 3 3/2 4 4/3 5/4 5/2 7/4 6/5 5 7 10 9/8 11/10 15 25 50 101 21/20 1001".split()]  # noqa: SIM905


@dataclass(frozen=True)
class RoutePiece:
    """The route serves for δ above `cut`, down from the piece before. The last piece has no cut."""

    route: Route
    cut: Fraction | None


@dataclass(frozen=True)
class _Column:
    """One δ, and at several values of the other letters: the answer times ε, and the number of sides."""

    cut: Fraction | None
    logarithm: float
    sizes_and_sides: list[tuple[float, float]]


_Form = tuple[Callable[[float, float], float], Callable[[], Route]]  # mε needed, from ln(1/δ) and k; and its route


def binomial_covers(bound: Term, setting: Setting, proof: Proof, tail: Tail) -> Iterator[list[RoutePiece]]:
    """Plans for proving the bound: by Markov's inequality alone, and then with the Poisson comparison."""
    columns = _columns(bound, setting, tail)
    forms = list(_markov_forms(setting, proof, columns))
    if plan := _cover(columns, forms):
        yield plan
    sides = None if variables(tail.sides) else exact_value(tail.sides, {})
    poisson = _poisson_forms(setting, proof, int(sides)) if sides and 2 <= sides <= MAX_POISSON_SIDES else []
    if poisson and (plan := _cover(columns, [*forms, *poisson])):
        yield plan


def _columns(bound: Term, setting: Setting, tail: Tail) -> list[_Column]:
    columns = []
    with working_precision(BITS):
        for cut, logarithm, points in _grid(setting):
            try:
                sizes_and_sides = [
                    (float(arb(value_of(bound * EPS, point))), float(arb(value_of(tail.sides, point))))
                    for point in points
                ]
            except (Undefined, Unsettled):
                return []
            columns.append(_Column(cut, logarithm, sizes_and_sides))
    return columns


@lru_cache(maxsize=32)
def _grid(setting: Setting) -> list[tuple[Fraction | None, float, list[dict[Term, object]]]]:
    """Points of the range, grouped by δ from the largest down. Only a round δ may serve as a cut."""
    samples = points_of(setting.without_m)
    if not samples:
        return []
    others = [letter for letter in setting.letters if letter != DELTA]
    rows = {tuple(float(point[letter]) for letter in others): point for point in samples}
    ordered = [rows[key] for key in sorted(rows, key=lambda key: key[::-1])]
    spread = (
        ordered[:: max(1, len(ordered) // _OTHER_POINTS)] if len(others) > 1 else ordered[:: len(ordered) // 2 or 1]
    )
    ends = [max(point[DELTA].mid() for point in samples), min(point[DELTA].mid() for point in samples)]
    deltas = [(None, value) for value in [*ends, Exp(as_term(-(10**8)))]] + [(cut, as_term(cut)) for cut in _CUTS]
    on_delta = [(condition, True) for condition in setting.without_m if DELTA in variables(condition)]
    grid = []
    for cut, delta in deltas:
        value = value_of(DELTA, {DELTA: delta})
        points = [{**point, DELTA: value} for point in [*spread, ordered[-1]]]
        if points := [point for point in points if meets(on_delta, point)]:
            grid.append((cut, float(arb(value_of(-Ln(DELTA), points[0]))), points))
    return sorted(grid, key=lambda column: column[1])


def _markov_forms(setting: Setting, proof: Proof, columns: Sequence[_Column]) -> Iterator[_Form]:
    def needed(a: float, logarithm: float, sides: float) -> float:
        return (logarithm + (sides - 1) * log(a)) / (1 - 1 / a)

    # For tiny δ the answer is about c·ln(1/δ)/ε, and a = c/(c − 1) matches that.
    slope = min((size / columns[-1].logarithm for size, _ in columns[-1].sizes_and_sides), default=0) if columns else 0
    matching = [Fraction(slope / (slope - 1)).limit_denominator(100)] if 1.001 < slope < 50 else []
    constants = [(float(a), as_term(a)) for a in [*_CONSTANTS, *matching]]
    for a, term in [*constants[:1], (e, EULER), *constants[1:]]:
        yield partial(needed, a), partial(markov_route, setting, proof, term)


@lru_cache(maxsize=32)
def _poisson_forms(setting: Setting, proof: Proof, sides: int) -> list[_Form]:
    def needed(offset: float, rate: float, logarithm: float, _: float) -> float:
        return max(sides, (logarithm + offset) / rate)

    forms: list[_Form] = []
    for touch in dict.fromkeys(Fraction(f"{sides * 1.12**step:.2g}") for step in range(-1, 60)):
        total, slope = poisson_tangent(sides, touch)
        offset = log(total.numerator) - log(total.denominator) - float(touch * slope)
        forms.append((partial(needed, offset, float(1 - slope)), partial(poisson_route, setting, proof, sides, touch)))
    return forms


def _cover(columns: Sequence[_Column], forms: Sequence[_Form]) -> list[RoutePiece]:
    """Greedily: each piece is the form that reaches furthest from where the last one ended."""
    plan: list[RoutePiece] = []
    start = 0
    while columns and len(plan) < _MAX_PIECES:
        reach, route = max(((_reach(columns, start, needed), route) for needed, route in forms), key=lambda r: r[0])
        if reach == inf:
            return [*plan, RoutePiece(route(), None)]
        if reach <= start:
            break
        start = int(reach)
        plan.append(RoutePiece(route(), columns[start].cut))
    return []


def _reach(columns: Sequence[_Column], start: int, needed: Callable[[float, float], float]) -> float:
    """The last cut up to which the form stays below the answer, or infinity if it does so all the way."""
    reach = -1
    for place in range(start, len(columns)):
        column = columns[place]
        if any(size < needed(column.logarithm, sides) * (1 - _SLACK) for size, sides in column.sizes_and_sides):
            return reach
        reach = reach if column.cut is None else place
    return inf
