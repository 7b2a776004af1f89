"""Events about a random sample, finite families of them, and their probabilities.

A family is a finite list of unknown length, so one statement covers any number of strips without an index.
"""

from pacsym.terms.expressions import Formula, Term
from pacsym.terms.node import Named, Node, Part


class Event(Node):
    """Something that may happen to the whole sample."""


class Family(Node):
    """A finite list of events A₁, A₂, …"""


class NamedEvent(Named, Event):
    pass


class NamedFamily(Named, Family):
    pass


class Regions(Named):
    """A finite list of regions r₁, r₂, … of the instance space, fixed before the sample is drawn."""


class Missed(Family):
    """Missed(regions, m): for each region, the event that none of m independent draws falls in it."""

    sorts = (Regions, Term)
    regions, draws = Part[Regions](0), Part[Term](1)


class Complement(Event):
    sorts = (Event,)
    event = Part[Event](0)


class Either(Event):
    """A ∪ B."""

    sorts = (Event, Event)
    left, right = Part[Event](0), Part[Event](1)


class Both(Event):
    """A ∩ B."""

    sorts = (Event, Event)
    left, right = Part[Event](0), Part[Event](1)


class AnyOf(Event):
    """⋃ᵢ Aᵢ."""

    sorts = (Family,)
    family = Part[Family](0)


class Prob(Term):
    """P[A]."""

    sorts = (Event,)
    event = Part[Event](0)


class SumProb(Term):
    """Σᵢ P[Aᵢ]."""

    sorts = (Family,)
    family = Part[Family](0)


class Size(Term):
    """How many events a family has."""

    sorts = (Family,)
    family = Part[Family](0)


class Subset(Formula):
    """A ⊆ B."""

    sorts = (Event, Event)
    left, right = Part[Event](0), Part[Event](1)


class EachProbAtMost(Formula):
    """P[Aᵢ] ≤ q for every i."""

    sorts = (Family, Term)
    family, bound = Part[Family](0), Part[Term](1)


class EachMassAtLeast(Formula):
    """One draw falls in rᵢ with probability at least p, for every i."""

    sorts = (Regions, Term)
    regions, mass = Part[Regions](0), Part[Term](1)
