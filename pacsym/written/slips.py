"""The likely slip behind a wrong step, found by proving a small repair of it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from pacsym.notation.print import to_text
from pacsym.notation.print.layout import RELATION_SIGNS
from pacsym.numeric.evaluate import holds
from pacsym.prover.refute.counterexamples import refute
from pacsym.terms import (
    ONE,
    RELATIONS,
    Div,
    Eq,
    Formula,
    Ge,
    Iff,
    Implies,
    Le,
    Mul,
    Neg,
    Node,
    Num,
    Pow,
    Relation,
    Term,
    Var,
    domain,
    variables,
)
from pacsym.written.scope import Scope

_MOST_PARTS = 90  # a longer step is not worth the search
_MOST_PLACES = 12
_MOST_REPAIRS = 200
_MOST_SEARCHES = 25


def flipped(relation: Relation) -> Relation:
    return RELATIONS[frozenset(-sign for sign in relation.signs)](*relation.args)


def slip_in_fact(fact: Relation, point: Mapping[Any, Term], scope: Scope) -> str:
    if any(holds(condition, point) is False for condition in domain(fact)):
        return "a term is undefined in part of the range"

    def repaired(repairs: Iterator[tuple[str, Node]]) -> str:
        return _first_proved(repairs, lambda side: type(fact)(fact.left, side), point, scope)

    true = next((way for way in (Le, Ge) if scope.proves(way(*fact.args))), None)
    if isinstance(fact, Eq):
        slips = [f"“=” where only “{RELATION_SIGNS[true]}” holds"] if true else []
        return "; or ".join(filter(None, [*slips, repaired(_repairs(fact.left, fact.right))])) or "the sides differ"
    if true is not None and true.signs >= fact.signs:
        return f"“{RELATION_SIGNS[type(fact)]}” where only “{RELATION_SIGNS[true]}” holds"
    lost = [letter for letter in variables(fact.left) if letter not in variables(fact.right)]
    slips = [repaired(_with_factors(fact.right, lost if true else _lost(fact.left, fact.right), "was lost"))]
    slips += [f"the sign is the wrong way round: “{RELATION_SIGNS[true]}” holds"] if true else []
    return "; or ".join(filter(None, slips)) or "the inequality does not hold on the whole range"


def slip_in_condition(
    before: Relation, after: Relation, arrow: str | None, point: Mapping[Any, Term], scope: Scope
) -> str:
    if any(holds(condition, point) is False for condition in domain(after)):
        return "a term is undefined in part of the range"
    if isinstance(after, Eq) and not isinstance(before, Eq):
        for way in (Le, Ge):
            if scope.proves(Implies(before, way(*after.args))):
                return f"“=” where only “{RELATION_SIGNS[way]}” follows"
    size = scope.size
    if (
        variables(after) == [size]
        and size in after.args
        and scope.proves(Implies(after.substitute({size: size - 1}), before))
    ):
        return f"{size.name} must be rounded up"
    if not isinstance(after, Eq) and scope.proves(Iff(before, flipped(after))):
        if type(after).signs & type(before).signs - {0}:
            return "the sign was not flipped, as it must be on multiplying or dividing by a negative number"
        return "the sign was flipped, but nothing here flips it"
    # A line that is solved for m stays so.
    repairs = (repair for repair in _repairs(before, after) if size not in after.args or size in repair[1].args)
    if scope.proves(before):
        return ""
    if repair := _first_proved(repairs, lambda line: Iff(before, line), point, scope):
        return repair
    likely = (
        repair
        for repair in _repairs(before, after)
        if "lost" in repair[0] and (size not in after.args or size in repair[1].args)
    )
    possible = (repair for repair in likely if isinstance(repair[1], Relation) and scope.allows(repair[1], [repair[1]]))
    if arrow is None and (repair := _first_proved(possible, lambda line: Implies(line, before), point, scope)):
        return repair
    ways = {"⇒": Implies(before, after), "⇐": Implies(after, before)}
    true = next((sign for sign, claim in ways.items() if sign != arrow and scope.proves(claim)), None)
    if true is not None and arrow is not None:
        return f"the implication is the wrong way round: only {true} holds" if arrow != "⇔" else f"only {true} holds"
    if true is not None:
        return f"it is {'weaker' if true == '⇒' else 'stronger'}, so the implication runs the wrong way round"
    return ""


def _lost(before: Node, after: Node) -> Sequence[Term]:
    """The letters and numerals that are fewer than they were."""
    old, new = (Counter(part for part in node.walk() if isinstance(part, Var | Num)) for node in (before, after))
    return [factor for factor in old - new if factor not in (ONE, Num(0))][:4]


def _first_proved(
    repairs: Iterator[tuple[str, Node]], claim_with: Callable[[Any], Formula], point: Mapping[Any, Term], scope: Scope
) -> str:
    searches = 0
    for slip, repaired in islice(repairs, _MOST_REPAIRS):
        claim = claim_with(repaired)
        if len(list(claim.walk())) > _MOST_PARTS:
            break
        if not set(variables(claim)) <= point.keys() or holds(claim, point, (64,)) is False:
            continue
        searches += 1
        if searches > _MOST_SEARCHES:
            break
        if refute(claim, scope.range_of(claim), thorough=False) is None and scope.proves(claim):
            return f"{slip}: {to_text(repaired)} would be right"
    return ""


def _repairs(before: Node, after: Node) -> Iterator[tuple[str, Node]]:
    """Small changes to `after`, each with the slip that it would undo."""
    for part, put in islice(_places(after), _MOST_PLACES):
        if isinstance(part, Neg):
            yield "a minus sign is out of place", put(part.args[0])
        else:
            yield "a minus sign was lost", put(-part)
        if isinstance(part, Div):
            yield "a fraction is upside down", put(Div(*part.args[::-1]))
    lost = _lost(before, after)
    yield from _with_factors(after, lost, "was lost")
    others = [factor for factor in dict.fromkeys([*_lost(after, ONE), Num(2)]) if factor not in lost]
    yield from _with_factors(after, others, "is out of place")


def _with_factors(node: Node, factors: Sequence[Term], what: str) -> Iterator[tuple[str, Node]]:
    for factor in factors:
        for part, put in reversed(list(islice(_places(node), _MOST_PLACES))):
            yield f"a factor {to_text(factor)} {what}", put(_times(factor, part))
            yield f"a factor {to_text(factor)} {what}", put(_over(factor, part))


def _times(factor: Term, part: Term) -> Term:
    if isinstance(part, Neg):
        return -_times(factor, part.args[0])
    if isinstance(part, Div):
        top, bottom = part.args
        rest = _without(factor, bottom)
        return _times(factor, top) / bottom if rest is None else top if rest == ONE else Div(top, rest)
    return factor if part == ONE else Mul(factor, part) if isinstance(factor, Num) or part.args else Mul(part, factor)


def _over(factor: Term, part: Term) -> Term:
    if isinstance(part, Neg):
        return -_over(factor, part.args[0])
    top, bottom = part.args if isinstance(part, Div) else (part, ONE)
    rest = _without(factor, top)
    top, bottom = (top, _times(factor, bottom)) if rest is None else (rest, bottom)
    quotient: Term = top if bottom == ONE else top / bottom
    return quotient


def _without(factor: Term, product: Term) -> Term | None:
    factors = list(product.args) if isinstance(product, Mul) else [product]
    if factor not in factors:
        return None
    factors.remove(factor)
    return Mul(*factors) if len(factors) > 1 else factors[0] if factors else ONE


def _places(
    node: Node, put: Callable[[Any], Any] = lambda term: term, is_whole: bool = True
) -> Iterator[tuple[Term, Callable[[Term], Any]]]:
    """Each side, summand, exponent and argument, with the function that puts something else in its place."""
    if isinstance(node, Term) and is_whole:
        yield node, put
    for index, child in enumerate(node.args):

        def put_child(term: Term, index: int = index) -> Any:
            return put(type(node)(*node.args[:index], term, *node.args[index + 1 :]))

        is_factor = isinstance(node, Mul | Div | Neg) or (isinstance(node, Pow) and index == 0)
        yield from _places(child, put_child, not is_factor or (isinstance(node, Mul) and isinstance(child, Div)))
