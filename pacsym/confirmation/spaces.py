"""Random finite probability spaces, in which events are sets and probabilities are exact sums."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import floor, lcm, prod
from typing import TypeAlias

from pacsym import terms as t
from pacsym.confirmation.values import Choose, Values, approximately, draw_share
from pacsym.numeric import second_opinion
from pacsym.terms import EachMassAtLeast, EachProbAtMost, Formula, Missed, Named, Node, Term, Var, as_kind, as_term

MAX_DRAWS = 4
_MAX_POINTS = 5
_MAX_FAMILY = 6

Subsets: TypeAlias = list[frozenset[int]]


class FiniteSpace:
    """All sequences of independent draws from a few points, with a set for each named event, family and region.

    The sets are drawn so that they tend to meet the conditions, and often only just. `holds` decides whether they do.
    """

    def __init__(self, choose: Choose, nodes: Sequence[Node], conditions: Sequence[Formula], values: Values) -> None:
        self._choose, self._values = choose, values
        parts = list(dict.fromkeys(part for node in nodes for part in node.walk()))
        counts = [self._number(part.draws) for part in parts if isinstance(part, Missed)]
        self._draws = min(max(0, floor(max(counts, default=1))), MAX_DRAWS)
        limits: dict[Node, Fraction] = {}
        for condition in conditions:
            if isinstance(condition, EachMassAtLeast):
                limits[condition.regions] = self._number(condition.mass)
            elif isinstance(condition, EachProbAtMost):
                limits[condition.family] = self._number(condition.bound)
        self._masses = self._draw_masses(list(limits.values()))
        self._outcomes = list(product(range(len(self._masses)), repeat=self._draws))
        scale = lcm(*[mass.denominator for mass in self._masses])
        weights = [int(mass * scale) for mass in self._masses]
        self._weights = [prod(weights[point] for point in outcome) for outcome in self._outcomes]
        self._everything = frozenset(range(len(self._outcomes)))
        self._total = scale**self._draws
        self._sets: dict[Node, Subsets] = {}
        for part in parts:
            if isinstance(part, t.Regions):
                self._sets[part] = [self._draw_region(limits.get(part)) for _ in self._draw_places(part, conditions)]
            elif isinstance(part, t.NamedFamily):
                self._sets[part] = [self._draw_event(limits.get(part)) for _ in self._draw_places(part, conditions)]
            elif isinstance(part, t.NamedEvent):
                self._sets[part] = [self._draw_event(None)]
        for condition in reversed(conditions):
            if isinstance(condition, t.Subset) and isinstance(small := condition.left, t.NamedEvent):
                self._sets[small] = [self._extent(small) & self._extent(condition.right)]

    def holds(self, formula: Formula) -> bool | None:
        if isinstance(formula, t.Connective):
            return second_opinion.connect(formula, [self.holds(part) for part in formula.args])
        if any(isinstance(part, Missed) and not self._fits(part) for part in formula.walk()):
            return None
        if isinstance(formula, t.Subset):
            return self._extent(formula.left) <= self._extent(formula.right)
        if isinstance(formula, EachMassAtLeast):
            masses = [self._mass(region) for region in self._sets[formula.regions]]
            return not masses or self.holds(formula.mass <= as_term(min(masses)))
        if isinstance(formula, EachProbAtMost):
            chances = [self._chance(event) for event in self._members(formula.family)]
            return not chances or self.holds(as_term(max(chances)) <= formula.bound)
        measures = {p: self._measure(p) for p in formula.walk() if isinstance(p, t.Prob | t.SumProb | t.Size)}
        return second_opinion.holds(formula, {**self._values, **measures})

    def description(self) -> str:
        points = ", ".join(f"{float(mass):.6g}" for mass in self._masses)
        named = [(name.name, list(map(sorted, sets))) for name, sets in self._sets.items() if isinstance(name, Named)]
        listed = "; ".join(f"{name} = {str(sets)[1:-1] or 'none'}" for name, sets in named)
        return f"{self._draws} draws from points 0, 1, … of mass {points}; {listed}"

    def _measure(self, term: t.Prob | t.SumProb | t.Size) -> Fraction:
        if isinstance(term, t.Prob):
            return self._chance(self._extent(term.event))
        members = self._members(term.family)
        return Fraction(len(members) if isinstance(term, t.Size) else sum(map(self._chance, members)))

    def _extent(self, event: Node) -> frozenset[int]:
        if isinstance(event, t.AnyOf):
            return frozenset().union(*self._members(event.family))
        if isinstance(event, t.Complement):
            return self._everything - self._extent(event.event)
        if isinstance(event, t.Either | t.Both):
            left, right = self._extent(event.left), self._extent(event.right)
            return left | right if isinstance(event, t.Either) else left & right
        return self._sets[event][0]

    def _members(self, family: Node) -> Subsets:
        if family not in self._sets:
            self._sets[family] = [
                frozenset(index for index, outcome in enumerate(self._outcomes) if region.isdisjoint(outcome))
                for region in self._sets[as_kind(Missed, family).regions]
            ]
        return self._sets[family]

    def _fits(self, missed: Missed) -> bool:
        draws = missed.draws
        return (self._values[draws] if isinstance(draws, Var) else self._number(draws)) == self._draws

    def _chance(self, event: frozenset[int]) -> Fraction:
        return Fraction(sum(self._weights[index] for index in event), self._total)

    def _mass(self, region: frozenset[int]) -> Fraction:
        return sum((self._masses[point] for point in region), Fraction(0))

    def _number(self, term: Term) -> Fraction:
        return approximately(term, self._values) or Fraction(0)

    def _draw_masses(self, limits: list[Fraction]) -> list[Fraction]:
        """Points whose mass is exactly a limit from the conditions are what make a bound tight."""
        masses, left = [], Fraction(1)
        for _ in range(self._choose(1, _MAX_POINTS - 1)):
            fitting = [limit for limit in limits if 0 <= limit <= left]
            exact = fitting and self._choose(0, 3) < 3
            masses.append(fitting[self._choose(0, len(fitting) - 1)] if exact else left * draw_share(self._choose))
            left -= masses[-1]
        return [*masses, left]

    def _draw_places(self, name: Node, conditions: Sequence[Formula]) -> range:
        most = _MAX_FAMILY
        for condition in conditions:
            if isinstance(condition, t.Le) and isinstance(condition.left, t.Size) and name in condition.left.walk():
                limit = approximately(condition.right, self._values)
                most = most if limit is None else max(0, min(most, floor(limit)))
        return range(self._choose(0, most) if self._choose(0, 1) else most)

    def _draw_region(self, least: Fraction | None) -> frozenset[int]:
        count = len(self._masses)
        first, length = self._choose(0, count - 1), 1 if self._choose(0, 2) < 2 else self._choose(0, count)
        points = [(first + step) % count for step in range(count)]
        while least is not None and length < count and self._mass(frozenset(points[:length])) < least:
            length += 1
        return frozenset(points[:length])

    def _draw_event(self, most: Fraction | None) -> frozenset[int]:
        pattern = self._choose(0, 2 ** min(len(self._outcomes), 31) - 1)
        members = [index for index in range(len(self._outcomes)) if pattern >> (index % 31) & 1]
        while most is not None and members and self._chance(frozenset(members)) > most:
            members.pop()
        return frozenset(members)
