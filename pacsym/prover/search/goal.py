"""A goal of the search, and a move that may prove it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pacsym.prover.search.context import Context
from pacsym.prover.search.polynomials import Poly
from pacsym.prover.search.signs import Signed


@dataclass(frozen=True, eq=False)
class Goal:
    """poly > 0, or poly ≥ 0."""

    context: Context
    poly: Poly
    strict: bool

    @property
    def cost(self) -> int:
        """What one move on it counts for."""
        return 1 + len(self.poly) // 12 + int(self.poly.leading_coefficient().height_bits()) // 1000

    def met_by(self, signed: Signed | None) -> bool:
        return signed is not None and signed.strict >= self.strict

    def is_simplified_to(self, poly: Poly) -> bool:
        """Whether the polynomial does without one of the goal's atoms, and brings in no other."""
        varying = self.context.atoms.varying
        return set(varying(poly)) < set(varying(self.poly))


class Move(NamedTuple):
    simplifies: bool
    attempt: Callable[[int], Signed | None]  # takes the depth that is left
