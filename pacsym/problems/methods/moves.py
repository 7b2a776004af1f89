"""The steps that the arguments are made of. Each takes the last term of a calculation and bounds it from above."""

from collections.abc import Sequence

from pacsym.calc.calc import Link, Role
from pacsym.calc.order import alike, chained, relation, scaled
from pacsym.calc.shapes import tidy, times
from pacsym.document.words import say
from pacsym.kernel import rules
from pacsym.kernel.rules import Sequent
from pacsym.problems.formulas import EULER, decay, union_term
from pacsym.problems.methods.premises import MISJUDGED, hoeffding_bound, is_single, missed_families, noun
from pacsym.problems.problem import BinomialProof, HoeffdingProof, Proof, RegionProof
from pacsym.prover.search.prover import Prover
from pacsym.terms import EPS, ONE, Add, Either, Eq, Event, Exp, Implies, M, SumProb, Term, Var

Move = tuple[Role, Link]
_X = Var("x")


def inclusion(prover: Prover, chance: Term, cover: Sequent) -> Move:
    """P[failure] ≤ P[B], where `cover` says that failure implies B, perhaps only if the masses fit in ε."""
    budget, remark = [], say("by the premise")
    if isinstance(cover.statement, Implies):
        budget = [prover.need(cover.statement.args[0])]
        cover = rules.modus_ponens(cover, budget[0])
        if relation(budget[0]).left != EPS:
            remark = say("by the premise, since {fits}", fits=budget[0].statement)
    step = prover.fact("inclusion", cover, A=chance.args[0], B=cover.statement.args[1])
    return "event", Link.of(step, step, cover, *budget, remark=remark)


def union_bound(prover: Prover, chance: Term) -> Move:
    """P[⋃ᵢ Aᵢ] ≤ Σᵢ P[Aᵢ], over one family or several."""
    event: Event = chance.args[0]
    splits, unions = [], []
    while isinstance(event, Either):
        splits.append(prover.fact("union_of_two", A=event.args[0], B=event.args[1]))
        event, last = event.args
        unions.append(last)
    families = [union.args[0] for union in reversed([*unions, event])]
    bounds = [prover.fact("union_bound", F=family) for family in families]
    sums = Add(*map(SumProb, families)) if splits else SumProb(families[0])
    return "sum", Link.of(bounds[0], chained(prover, chance <= sums, *splits, *bounds))


def independent_draws(prover: Prover, sums: Term, proof: RegionProof, known: Sequence[Sequent]) -> Move:
    """Σᵢ P[Aᵢ] ≤ K(1 − p)^m, where `known` has each family's count and mass."""
    bounds = []
    for family, missed in zip(proof.families, missed_families(proof), strict=True):
        miss = 1 - family.mass
        each = prover.fact("independent_draws", *known, R=missed.args[0], m=M, p=family.mass)
        nonnegative = prover.fact("power_nonnegative", a=miss, r=M)
        bounds.append(prover.fact("sum_bound", *known, each, nonnegative, F=missed, k=family.count, q=miss**M))
    if len(bounds) > 1:
        remark = say(
            "each draw misses a {one} of mass at least {p} with probability at most {miss}",
            one=noun(proof),
            p=_X,
            miss=1 - _X,
        )
    else:
        template = "each draw misses {which} {one} with probability at most {miss}"
        remark = say(template, which="the" if is_single(proof) else "a given", one=noun(proof), miss=miss)
    term = union_term(proof)
    assert term is not None
    return "union", Link.of(each, chained(prover, sums <= term, *bounds), *known, remark=remark)


def least_mass(prover: Prover, misses: Term, proof: RegionProof) -> Move:
    """Σⱼ Kⱼ(1 − pⱼ)^m ≤ K(1 − p)^m, where p is the least of the masses."""
    least = proof.least_mass
    powers = [prover.fact("power_monotone", a=1 - family.mass, b=1 - least, r=M) for family in proof.families]
    terms = [scaled(prover, family.count, power) for family, power in zip(proof.families, powers, strict=True)]
    step = chained(prover, misses <= times(decay(proof).coefficient, (1 - least) ** M), *terms)
    conditions = [condition for power in powers for condition in power.sources[:2]]
    remark = say("no mass is below {least}, and powers keep the order of non-negative numbers", least=least)
    return "union", Link.of(powers[0], step, *conditions, remark=remark, action=say("the least mass"))


def exponential_bound(prover: Prover, power: Term, proof: Proof) -> Move:
    """K(1 − p)^m ≤ K e^(−mp)."""
    end = decay(proof)
    p = end.rate
    tangent = prover.fact("exponential_bound", x=p)
    raised = prover.fact("power_monotone", tangent, a=1 - p, b=Exp(-p), r=M)
    law = prover.fact("exp_power", a=-p, r=M)
    shape = alike(prover, relation(law).right, Exp(-end.exponent))
    each = chained(prover, (1 - p) ** M <= Exp(-end.exponent), raised, law, shape)
    step = chained(prover, power <= end.term, scaled(prover, end.coefficient, each))
    template = "apply {fact} to {p}, then raise both sides, which are not negative, to the power {m}"
    remark = say(template, fact=1 - _X <= Exp(-_X), p=p, m=M)
    return "exponential", Link.of(tangent, step, raised.sources[0], raised.sources[2], remark=remark)


def hoeffding_each(prover: Prover, sums: Term, proof: HoeffdingProof, size: Sequent, inequality: Sequent) -> Move:
    """Σᵢ P[Aᵢ] ≤ K · 2e^(−2mt²)."""
    end, each = decay(proof), hoeffding_bound(proof)
    bound = prover.fact("sum_bound", size, inequality, F=MISJUDGED, k=proof.count, q=each)
    shape = alike(prover, each.args[1], Exp(-end.exponent))
    step = prover.combine(sums <= end.term, bound, (-end.coefficient, shape))
    remark = say("each term of the sum is at most {each}", each=each)
    return "exponential", Link.of(bound, step, size, inequality, remark=remark, action=say("Hoeffding's inequality"))


def binomial_bound(_prover: Prover, _chance: Term, premise: Sequent) -> Move:
    """P[failure] ≤ P[Binomial(m, ε) ≤ k − 1], which is the premise itself."""
    return "tail", Link("premise", premise, (premise.statement,), action=say("the premise"))


def markov(prover: Prover, tail: Term, proof: BinomialProof) -> Move:
    """P[Binomial(m, ε) ≤ k − 1] ≤ a^(k−1) (1 − ε(a − 1)/a)^m."""
    end, a = decay(proof), proof.constant
    fact = prover.fact("binomial_tail", a=a, k=proof.sides, m=M, p=EPS)
    coefficient, power = relation(fact).right.args
    tidy_power = (1 - end.rate) ** M
    same_power = alike(prover, power, tidy_power)
    same_coefficient = _power_worked_out(prover, coefficient, end.coefficient)
    goal = tail <= times(end.coefficient, tidy_power)
    step = prover.combine(goal, fact, (-power, same_coefficient), (-end.coefficient, same_power))
    count = Var("X")
    template = "applied to {power}, where {count} is the binomial variable"
    remark = say(template, power=Exp(-count) if a == EULER else a**-count, count=count)
    return "markov", Link.of(fact, step, *fact.sources, remark=remark, action=say("Markov's inequality"))


def _power_worked_out(prover: Prover, power: Term, result: Term) -> Sequent:
    """a^(k − 1) = result, such as 2^(4 − 1) = 8."""
    base, exponent = power.args[0], tidy(power.args[1])
    links = [alike(prover, power, base**exponent)]
    if base == EULER and result != ONE:
        law = prover.fact("exp_power", a=ONE, r=exponent)
        links += [law, alike(prover, relation(law).right, result)]
    return chained(prover, Eq(power, result), *links)
