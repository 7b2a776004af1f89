"""A learning problem and its proofs, as a problem file declares them."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pacsym.errors import InputError
from pacsym.terms import Formula, Term, Var


@dataclass(frozen=True)
class Parameter:
    """A quantity such as n or d. Once it has a value, that value stands in its place in every term."""

    variable: Var
    meaning: str
    conditions: tuple[Formula, ...]  # its range: whole and at least 1, unless the file says otherwise
    value: Term | None = None  # has no variables, and may be a power such as 2^32000000


@dataclass(frozen=True)
class RegionFamily:
    """At most `count` regions, each of mass at least `mass`."""

    name: str
    count: Term
    mass: Term


@dataclass(frozen=True)
class RegionProof:
    """Failure implies that some region is missed. Strips must fit in ε; for regions the author vouches."""

    name: str
    kind: Literal["strips", "regions", "hypotheses"]
    families: tuple[RegionFamily, ...]
    least_mass: Term  # of all the families
    premise: str = ""


@dataclass(frozen=True)
class HoeffdingProof:
    """Failure implies that one of `count` error estimates is off by more than `tolerance`."""

    name: str
    count: Term
    tolerance: Term
    premise: str = ""


@dataclass(frozen=True)
class BinomialProof:
    """Failure has probability at most P[Binomial(m, ε) ≤ sides − 1]. `constant` is the a of its closed form."""

    name: str
    sides: Term
    constant: Term
    premise: str = ""


Proof: TypeAlias = RegionProof | HoeffdingProof | BinomialProof

# What is at most ε on success: the error, its excess over the best in the class, or the slip of every estimate.
Guarantee: TypeAlias = Literal["error", "excess", "estimates"]


@dataclass(frozen=True)
class Learner:
    """A learner that pacsym can run, and for which it knows hard distributions."""

    kind: Literal["threshold", "circle", "box", "elimination"]
    size: Term  # the dimension of a box (1 for an interval), the number of variables for elimination, else 1


@dataclass(frozen=True)
class Problem:
    """The first proof gives the derived bound."""

    name: str
    title: str
    learner: str
    source: str
    parameters: tuple[Parameter, ...]
    proofs: tuple[Proof, ...]
    runs: Learner | None = None
    builtin: bool = False
    guarantee: Guarantee = "error"
    declared: "Problem | None" = field(default=None, compare=False, repr=False)  # before values were substituted

    @property
    def open_parameters(self) -> tuple[Parameter, ...]:
        return tuple(parameter for parameter in self.parameters if parameter.value is None)

    def proof_named(self, name: str | None) -> Proof:
        """The proof of that name, or the first for None."""
        for proof in self.proofs:
            if name in (None, proof.name):
                return proof
        names = ", ".join(proof.name for proof in self.proofs)
        raise InputError(f"{self.name} has no proof called {name!r}; it has: {names}")
