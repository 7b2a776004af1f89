"""Lines about probabilities: proved from the kernel's facts, refuted on a small space, or else resting on the prose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from typing import Any

from pacsym.kernel import rules
from pacsym.kernel.facts import FACTS
from pacsym.notation.informal import Holds, Indexed
from pacsym.notation.print import to_text
from pacsym.terms import (
    Add,
    AnyOf,
    Both,
    Complement,
    Either,
    Event,
    Formula,
    Implies,
    Le,
    Lt,
    NamedEvent,
    NamedFamily,
    Ne,
    Node,
    Prob,
    Relation,
    Subset,
    SumProb,
    Tail,
    Term,
    Var,
    guarded,
    integer_literal,
)
from pacsym.written.links import OPAQUE
from pacsym.written.scope import BRIEF_EFFORT, Scope
from pacsym.written.settling import rules_used
from pacsym.written.step import Outcome

_MOST_UNKNOWNS = 12
_MOST_WRITTEN_OUT = 6


def unknowns(node: Node, kinds: tuple[type[Term], ...] = OPAQUE) -> list[Term]:
    """The probabilities and quantities in a statement."""
    if isinstance(node, kinds):
        return [node]
    return list(dict.fromkeys(found for child in node.args for found in unknowns(child, kinds)))


def canonical(node: Any) -> Any:
    """One form for each event: err ≤ ε is the complement of err > ε, and P[¬A] is 1 − P[A]."""
    if isinstance(node, NamedFamily):
        return Indexed(to_text(node))
    if isinstance(node, Holds) and isinstance(relation := node.args[0], Relation):
        relation = relation.mirrored() if unknowns(relation.right) and not unknowns(relation.left) else relation
        return Complement(Holds(relation.negated())) if isinstance(relation, Le | Lt | Ne) else Holds(relation)
    parts = [canonical(child) for child in node.args]
    if isinstance(node, Complement | Prob) and isinstance(parts[0], Complement):
        return parts[0].args[0] if isinstance(node, Complement) else 1 - Prob(*parts[0].args)
    return type(node)(*parts) if parts else node


def with_limits_shared(claim: Formula) -> Formula:
    """⋃ᵢ Aᵢ beside a sum from 1 to 4 is over the same four events. Beside A₁ and A₂, they are written out."""
    families = [part for part in claim.walk() if isinstance(part, Indexed)]
    limited = {family.wording: family for family in families if family.limits}
    shared: Formula = claim.substitute(
        {f: limited[f.wording] for f in families if not f.limits and f.wording in limited}
    )
    stems = {part.name.removesuffix("_1") for part in claim.walk() if isinstance(part, NamedEvent)}
    written_out: dict[Node, Node] = {}
    for family, stem in product(limited.values(), stems):
        count = family.number and integer_literal(family.number)
        if count and count <= _MOST_WRITTEN_OUT and family.wording == f"{stem}ᵢ":
            members: list[Event] = [NamedEvent(f"{stem}_{index}") for index in range(1, count + 1)]
            written_out |= {AnyOf(family): reduce(Either, members), SumProb(family): Add(*map(Prob, members))}
    result: Formula = shared.substitute(written_out)
    return result


@dataclass
class Probabilities:
    scope: Scope
    inclusions: Sequence[Subset]  # those that the text states, anywhere

    def prove(self, written: Formula, before: Sequence[tuple[Formula, str]] = ()) -> Outcome | None:
        """From the laws of probability alone, and whichever of the lines `before` bear on it."""
        claim = with_limits_shared(canonical(written))
        wanted = set(unknowns(claim))
        lines = [(line, place) for line, place in before if wanted & set(unknowns(line)) or not unknowns(line)]
        if before and not any(unknowns(line) for line, _ in lines):
            return None
        hypotheses = dict(self._laws(claim)) | {line: f"from {place}" for line, place in lines}
        parts = dict.fromkeys(part for formula in (claim, *hypotheses) for part in unknowns(formula, (*OPAQUE, Tail)))
        if len(parts) > _MOST_UNKNOWNS:
            return None
        letters = {part: Var(f"p{index}_") for index, part in enumerate(parts)}
        goal = claim.substitute(letters)
        # A letter is positive unless it is given a floor of its own. A quantity may be any number.
        floors = [x >= 0 if isinstance(part, Prob | SumProb) else x >= x for part, x in letters.items()]
        given = {formula.substitute(letters): reason for formula, reason in hypotheses.items()}
        extra = [*floors, *given]
        if lines and not self.scope.allows(goal, extra):
            return None
        decision = self.scope.decide(goal, extra, effort=BRIEF_EFFORT)
        if decision.theorem is None:
            return None
        used = [why for formula, why in given.items() if why and guarded(formula) in decision.theorem.proof.hypotheses]
        used += ["complement"] * (0 < _complements(written) < len(unknowns(written)) + bool(lines))
        used += [rules_used(decision)] * (not used)
        return Outcome("ok", "; ".join(dict.fromkeys(used)))

    def _laws(self, claim: Formula) -> Iterator[tuple[Formula, str]]:
        """Instances of the kernel's facts about the events in the claim, each with its title."""
        events = [part.args[0] for part in unknowns(claim) if isinstance(part, Prob)]
        inner = [part for event in events for part in _sub_events(event)]
        for event in dict.fromkeys(inner):
            yield Prob(event) <= 1, ""
            if isinstance(event, AnyOf):
                yield _law("union_bound", *event.args)
            elif isinstance(event, Either | Both):
                yield _law("union_of_two", *event.args)
                if {Either(*event.args), Both(*event.args)} <= set(inner) or isinstance(event, Both):
                    yield _law("inclusion_exclusion", *event.args)
                    yield Prob(Either(*event.args)) <= 1, ""
                for part in event.args:
                    yield _law("inclusion", *((part, event) if isinstance(event, Either) else (event, part)))
        for inclusion in self.inclusions:
            if set(inner) >= {_uncomplemented(canonical(event)) for event in inclusion.args}:
                yield (
                    _law("inclusion", *inclusion.args)[0],
                    f"inclusion of events, as the text states {to_text(inclusion)}",
                )
        for one in events:
            for other in events:
                if one != other and self._implies(one, other):
                    yield _law("inclusion", one, other)

    def _implies(self, one: Event, other: Event) -> bool:
        """As err > ε implies err > ε/2."""
        if not (isinstance(one, Holds) and isinstance(other, Holds)):
            return False
        premise, conclusion = one.args[0], other.args[0]
        if (
            premise.left != conclusion.left
            or not unknowns(premise.left)
            or unknowns(premise.right)
            or unknowns(conclusion.right)
        ):
            return False
        return self.scope.proves(Implies(premise, conclusion).substitute({premise.left: Var("x_")}))


def _law(name: str, *values: Node) -> tuple[Formula, str]:
    return canonical(rules.instance(name, values)[1]), FACTS[name].title


def _sub_events(event: Node) -> Iterator[Event]:
    if isinstance(event, Event):
        yield from [] if isinstance(event, Complement) else [event]
        for child in () if isinstance(event, Holds) else event.args:
            yield from _sub_events(child)


def _uncomplemented(event: Node) -> Node:
    return event.args[0] if isinstance(event, Complement) else event


def _complements(formula: Formula) -> int:
    return sum(isinstance(part, Prob) and isinstance(canonical(part.args[0]), Complement) for part in unknowns(formula))
