"""Small probability spaces that refute a line about events."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice, product

from pacsym.notation.informal import Holds, Indexed
from pacsym.notation.print import to_text
from pacsym.numeric.evaluate import exact_value
from pacsym.prover.refute.counterexamples import refute
from pacsym.terms import (
    AnyOf,
    Both,
    Complement,
    Either,
    Eq,
    Family,
    Formula,
    Ge,
    Le,
    Mul,
    Node,
    Num,
    Pow,
    Prob,
    Relation,
    Subset,
    SumProb,
    Term,
    as_term,
)
from pacsym.written.probability import canonical, unknowns, with_limits_shared
from pacsym.written.scope import Scope
from pacsym.written.step import Outcome

_SPACE = frozenset(range(4))  # four equally likely outcomes
_SETS = [frozenset(outcomes) for outcomes in ({0}, {0, 1}, {1, 2}, {0, 1, 2})]
_MOST_MODELS = 64

Model = Mapping[Node, frozenset[int]]


def refute_by_events(written: Formula, inclusions: Sequence[Subset], scope: Scope, disjoint: bool) -> Outcome | None:
    """Only a line with the same events on both sides can be wrong whatever the prose says of them."""
    claim = with_limits_shared(canonical(written))
    stated = [canonical(inclusion) for inclusion in inclusions]
    left, right = (_atoms(side) for side in claim.args)
    related = [inclusion for inclusion in stated if _atoms(inclusion) == left | right]
    is_inclusion = (
        (left < right or right < left)
        and isinstance(claim, Le | Ge)
        and all(isinstance(side, Prob) for side in claim.args)
    )
    if (
        not left
        or not right
        or not (left == right or related or is_inclusion)
        or not _is_structural(claim, related, disjoint)
    ):
        return None
    for model in _models(sorted(left | right, key=repr)):
        if all(_outcomes(small, model) <= _outcomes(large, model) for small, large in (each.args for each in related)):
            values = {part: _value(part, model) for part in unknowns(claim)}
            numeric = claim.substitute(values)
            if (point := refute(numeric, scope.range_of(numeric), thorough=False)) is not None:
                numbers = {part: _simplest(value.substitute(point)) for part, value in values.items()}
                return Outcome("wrong", _slip(claim, bool(related) or is_inclusion), numbers | point, numeric)
    return None


def _is_structural(claim: Formula, related: Sequence[Node], disjoint: bool) -> bool:
    """Not so for P[A ∩ B] = P[A]P[B], which says that the events are independent, or for P[A] ≥ P[¬A]."""
    parts = unknowns(claim)
    if not all(isinstance(part, Prob | SumProb) for part in parts):
        return False
    multiplies = any(
        (isinstance(part, Mul) and sum(map(bool, map(unknowns, part.args))) > 1)
        or (isinstance(part, Pow) and unknowns(part))
        for part in claim.walk()
    )
    unites = any(isinstance(part, Either | AnyOf) for part in claim.walk())
    if multiplies and (not unites or any(isinstance(part, Pow) for part in claim.walk())):
        return False
    return not (disjoint and unites) and (len(parts) > 1 or isinstance(claim, Eq) or not isinstance(claim, Relation))


def _atoms(node: Node) -> set[Node]:
    if isinstance(node, Holds | Family) or not node.args:
        return {node} if not isinstance(node, Term) else set()
    return {atom for child in node.args for atom in _atoms(child)}


def _models(atoms: list[Node]) -> Iterator[Model]:
    for sets in islice(product(_SETS, repeat=len(atoms)), _MOST_MODELS):
        yield dict(zip(atoms, sets, strict=True))


def _outcomes(event: Node, model: Model) -> frozenset[int]:
    """Every member of a family is the same event."""
    if event in model:
        return model[event]
    parts = [_outcomes(part, model) for part in event.args]
    if isinstance(event, Complement):
        return _SPACE - parts[0]
    return parts[0] & parts[1] if isinstance(event, Both) else frozenset().union(*parts)


def _value(part: Term, model: Model) -> Term:
    chance = Fraction(len(_outcomes(part.args[0], model)), len(_SPACE))
    if isinstance(part, Prob):
        return as_term(chance)
    family = part.args[0]
    count = family.number if isinstance(family, Indexed) and family.number is not None else Num(2)
    return as_term(count.value * chance) if isinstance(count, Num) else count * chance


def _simplest(number: Term) -> Term:
    exact = exact_value(number, {})
    return number if exact is None else as_term(exact)


def _slip(claim: Formula, by_inclusion: bool) -> str:
    if by_inclusion:
        return "the smaller event has the smaller probability, and no more than that follows"
    adds = len(unknowns(claim)) > 2 or any(isinstance(part, SumProb) for part in claim.walk())
    is_union = any(isinstance(part, Either | AnyOf) for part in claim.walk())
    if (
        adds
        and is_union
        and isinstance(claim, Relation)
        and not any(isinstance(part, Both | Mul) for part in claim.walk())
    ):
        if isinstance(claim, Eq):
            return "“=” for the union bound, which is an inequality unless the events are disjoint"
        return "the union bound goes the other way: a union has at most the sum of the probabilities"
    if len(unknowns(claim)) == 1:
        return f"the complement of an event has probability 1 − {to_text(unknowns(claim)[0])}"
    return "this is no law of probability"
