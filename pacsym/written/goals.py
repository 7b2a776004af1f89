"""Two things that a condition on m must answer to besides the line before: being possible, and an unwritten goal."""

from pacsym.terms import DELTA, Eq, Implies, Ne, Relation, Term, Var, variables
from pacsym.written.course import distance
from pacsym.written.links import DIRECTIONS, VALUELESS, Link
from pacsym.written.scope import Scope
from pacsym.written.step import Outcome


def is_impossible(condition: Relation, scope: Scope) -> bool:
    """Whether no m in the range meets it. Such a line suffices for anything, and so shows nothing."""
    if isinstance(condition, Eq | Ne) or scope.allows(condition, [condition]):
        return False
    return not any(map(scope.is_undeclared, variables(condition))) and scope.proves(condition.negated())


def impossibility(condition: Relation, before: Relation | None, scope: Scope) -> Outcome:
    claim = condition if before is None else Implies(before, condition)
    point = scope.decide(claim).counterexample
    return Outcome("wrong", f"no {scope.size.name} meets this", point or {}, None if point is None else claim)


def unwritten_goal(chain: list[Link], size: Var) -> Relation | None:
    """After P[failure] ≤ 4(1 − ε/4)^m ≤ …, to solve for m is to make that at most δ."""
    ways = {DIRECTIONS.get(link.sign, link.sign) for link in chain} - {"="}
    if not chain or any(link.role not in ("opaque", "fact") for link in chain):
        return None
    sides: list[Term] = [side for link in chain for side in link.claim.args]
    for side in sides:
        has_value = not any(isinstance(part, VALUELESS) for part in side.walk())
        if has_value and distance(side <= DELTA, size) == 2 and DELTA not in variables(side):
            is_success = ways == {"≥"} and chain[0].role == "opaque"
            return side <= DELTA if ways == {"≤"} else side >= 1 - DELTA if is_success else None
    return None
