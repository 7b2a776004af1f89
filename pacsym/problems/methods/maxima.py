"""Facts about a least mass of the form ε/max(a, b, …), which the search would find only by many case splits."""

from pacsym.calc.order import relation, scaled
from pacsym.calc.shapes import quotient
from pacsym.kernel import rules
from pacsym.kernel.rules import Sequent
from pacsym.problems.problem import Proof, RegionProof
from pacsym.prover.search.prover import NotProved, Prover
from pacsym.terms import EPS, Div, Max, Term


def knowing_least_mass(prover: Prover, proof: Proof) -> Prover:
    """A prover that knows the proof's least mass to be positive, and at most each of the masses."""
    if not isinstance(proof, RegionProof) or len(proof.families) == 1:
        return prover
    least = proof.least_mass
    if not (isinstance(least, Div) and least.args[0] == EPS and isinstance(largest := least.args[1], Max)):
        return prover
    arms = _at_least_each_arm(prover, largest)
    positive = prover.combine(largest > 0, arms[0], prover.need(relation(arms[0]).right > 0))
    unequal = prover.fact("greater_unequal", positive, a=largest, b=0)
    informed = prover.given(positive, unequal)
    facts = [*arms, positive, unequal]
    for family in proof.families:
        share = quotient([EPS], [family.mass])
        for arm in arms:
            if within := prover.show(relation(arm).right >= share):
                gap = informed.combine(largest >= share, arm, within)
                break
        else:
            raise NotProved(least <= family.mass)
        ordered = informed.combine(1 - family.mass <= 1 - least, scaled(informed, family.mass / largest, gap))
        facts.append(ordered)
    facts.append(informed.combine(1 - least >= 0, ordered, prover.need(1 - family.mass >= 0)))
    return prover.given(*facts)


def _at_least_each_arm(prover: Prover, maximum: Term) -> list[Sequent]:
    """max(max(a, b), c) ≥ a, ≥ b and ≥ c."""
    a, b = maximum.args
    larger, smaller = rules.assume(a > b), rules.assume(a <= b)
    is_a = prover.fact("max_left", prover.combine(a >= b, larger), a=a, b=b)
    is_b = prover.fact("max_right", smaller, a=a, b=b)
    split = prover.fact("order_cases", a=a, b=b)
    above_a = rules.cases(split, prover.combine(maximum >= a, is_a), prover.combine(maximum >= a, is_b, smaller))
    above_b = rules.cases(split, prover.combine(maximum >= b, is_a, larger), prover.combine(maximum >= b, is_b))
    if not isinstance(a, Max):
        return [above_a, above_b]
    inner = _at_least_each_arm(prover, a)
    return [*[prover.combine(maximum >= relation(arm).right, above_a, arm) for arm in inner], above_b]
