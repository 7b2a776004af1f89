"""A rounded decimal stands for every number that rounds to it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product

from pacsym.prover.decision import Decision
from pacsym.terms import Eq, Formula, Ge, Iff, Implies, Le, Node, Num, Term, as_term

_MOST_DECIMALS = 6


def half_unit(decimal: Num) -> Fraction:
    return Fraction(10) ** decimal.exponent / 2


def rounded_decimals(*nodes: Node) -> list[Num]:
    """Those that may have been rounded. 0.05, 0.0125 and 0.95 are chosen values: they are 1/n or 1 − 1/n."""
    decimals = (part for node in nodes for part in node.walk() if isinstance(part, Num) and part.exponent < 0)
    return [d for d in dict.fromkeys(decimals) if d.digits and 1 not in (d.value.numerator, (1 - d.value).numerator)]


def decide_rounded(claim: Formula, decide: Callable[[Formula], Decision], slack: int = 1) -> Decision:
    """Proved if the claim holds for some numbers that round to its decimals; refuted if at no end of their ranges.

    An equation holds somewhere between an end at which ≤ does and an end at which ≥ does.
    """
    decimals = rounded_decimals(claim)
    if len(decimals) > _MOST_DECIMALS:
        return Decision("unknown", reason=f"it has more than {_MOST_DECIMALS} rounded decimals")
    found = []
    for half in _halves(claim):
        decisions = []
        for variant in _at_each_end(half, decimals, slack):
            decisions.append(decide(variant))
            if decisions[-1].status == "proved":
                break
        found.append(min(decisions, key=lambda decision: ("proved", "unknown", "refuted").index(decision.status)))
    return min(found, key=lambda decision: ("refuted", "unknown", "proved").index(decision.status))


def _halves(claim: Formula) -> list[Formula]:
    if isinstance(claim, Iff):
        return _halves(Implies(*claim.args)) + _halves(Implies(*claim.args[::-1]))
    if isinstance(claim, Implies):
        return [Implies(claim.args[0], half) for half in _halves(claim.args[1])]
    return [Le(*claim.args), Ge(*claim.args)] if isinstance(claim, Eq) else [claim]


def _at_each_end(claim: Formula, decimals: list[Num], slack: int) -> Iterator[Formula]:
    for signs in product((1, -1), repeat=len(decimals)):
        ends: dict[Num, Term] = {
            decimal: as_term(decimal.value + half_unit(decimal) * (slack if sign > 0 else -1))
            for decimal, sign in zip(decimals, signs, strict=True)
        }
        yield claim.substitute(ends)
