"""What each kind of proof assumes: as a formula, which is what the kernel uses, and in words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce

from pacsym.document.words import Sign, Typesetter, Words, joined, say
from pacsym.kernel.theorem import Premise
from pacsym.problems.formulas import tail_term, total_mass
from pacsym.problems.problem import BinomialProof, Guarantee, HoeffdingProof, Problem, Proof, RegionFamily, RegionProof
from pacsym.terms import (
    EPS,
    ONE,
    Add,
    And,
    AnyOf,
    Complement,
    EachMassAtLeast,
    EachProbAtMost,
    Either,
    Event,
    Exp,
    Formula,
    Implies,
    M,
    Missed,
    Mul,
    NamedEvent,
    NamedFamily,
    Node,
    Num,
    Prob,
    Regions,
    Size,
    Subset,
    Term,
)

FAILURE = NamedEvent("failure")
SUCCESS = Complement(FAILURE)
MISJUDGED = NamedFamily("A")  # for each hypothesis, the event that the examples misjudge its error

_BEST = r"\mathrm{err}(h) %s \mathrm{err}(h^*) + \epsilon"
_WORST = r"\max_h |\widehat{\mathrm{err}}(h) - \mathrm{err}(h)| %s \epsilon"
_GUARANTEES: dict[Guarantee, Sign] = {
    "error": Sign("err(h) %s ε", r"\mathrm{err}(h) %s \epsilon"),
    "excess": Sign("err(h) %s err(h*) + ε", _BEST),
    "estimates": Sign("maxₕ |êrr(h) − err(h)| %s ε", _WORST),
}


@dataclass(frozen=True)
class Assumed:
    name: str
    formula: Formula
    words: Words  # the formula, said in words
    grounds: str = ""  # why the author of the problem holds it true


def premises_of(problem: Problem, proof: Proof) -> tuple[Premise, ...]:
    typesetter = Typesetter(premise_signs(problem, proof))
    return tuple(
        Premise(assumed.name, typesetter.text((assumed.grounds, " ", *assumed.words)).strip(), assumed.formula)
        for assumed in assumed_by(problem, proof)
    )


def assumed_by(problem: Problem, proof: Proof) -> tuple[Assumed, ...]:
    if isinstance(proof, RegionProof):
        return (_region_premise(proof),)
    if isinstance(proof, HoeffdingProof):
        return _estimate_premise(proof, problem.guarantee), _hoeffding_inequality(proof)
    return (_binomial_premise(proof),)


def premise_signs(problem: Problem, proof: Proof) -> dict[Node, Sign]:
    """How to show the two outcomes, and the total mass of the strips."""
    sign = _GUARANTEES[problem.guarantee]
    signs: dict[Node, Sign] = {
        FAILURE: Sign(sign.text % ">", sign.latex % ">"),
        SUCCESS: Sign(sign.text % "≤", sign.latex % r"\le"),
    }
    if isinstance(proof, RegionProof) and not is_single(proof):
        signs[total_mass(proof.families)] = mass_sum(proof)
    return signs


def mass_sum(proof: RegionProof) -> Sign:
    """The total mass with each product spelt out, as in ε/2 + 2 · ε/4."""

    def spelt(show: Callable[[Term], str], dot: str) -> str:
        products = [[family.mass] if family.count == ONE else [family.count, family.mass] for family in proof.families]
        return " + ".join(dot.join(f"({show(f)})" if isinstance(f, Add) else show(f) for f in fs) for fs in products)

    plain = Typesetter()
    return Sign(spelt(plain.text_math, " · "), spelt(partial(plain.latex_math, inline=True), r" \cdot "))


def missed_families(proof: RegionProof) -> list[Missed]:
    names = ["r"] if len(proof.families) == 1 else [f"r_{number + 1}" for number in range(len(proof.families))]
    return [Missed(Regions(name), M) for name in names]


def some_missed(proof: RegionProof) -> Event:
    events: list[Event] = [AnyOf(family) for family in missed_families(proof)]
    return reduce(Either, events)


def hoeffding_bound(proof: HoeffdingProof) -> Term:
    return 2 * Exp(-Mul(Num(2), M, proof.tolerance**2))


def noun(proof: RegionProof) -> str:
    """What the proof calls one of its regions."""
    own = proof.families[0].name if len(proof.families) == 1 else ""
    return own or ("strip" if proof.kind == "strips" else "region")


def is_single(proof: Proof) -> bool:
    return isinstance(proof, RegionProof) and [family.count for family in proof.families] == [ONE]


def _region_premise(proof: RegionProof) -> Assumed:
    parts: list[Formula] = []
    for family, missed in zip(proof.families, missed_families(proof), strict=True):
        parts += [Size(missed) <= family.count, EachMassAtLeast(missed.args[0], family.mass)]
    cover = Subset(FAILURE, some_missed(proof))
    # The budget is a condition of the premise, so the certificate has to prove it.
    parts.append(Implies(total_mass(proof.families) <= EPS, cover) if proof.kind == "strips" else cover)
    name = {"strips": "covering", "regions": "regions", "hypotheses": "consistency"}[proof.kind]
    return Assumed(name, And(*parts), _region_words(proof), proof.premise)


def _region_words(proof: RegionProof) -> Words:
    if proof.kind == "hypotheses":
        return say(
            "Call a hypothesis bad if its error is above {eps}. The number of bad ones is at most {count}, and each "
            "errs on a region of mass at least {eps}. The learner agrees with every example, so if each of these "
            "regions contains an example, then {success}.",
            count=proof.families[0].count,
            eps=EPS,
            success=SUCCESS,
        )
    one = noun(proof)
    labelled = len(proof.families) > 1
    kinds = joined([_family_words(f, one, f.name if labelled else "") for f in proof.families], "; ", "; and ")
    if proof.kind == "strips":
        follows = say("the error is at most {mass}.", mass=total_mass(proof.families))
    else:
        follows = say("{success}. That is asserted outright: there is no budget of mass to check.", success=SUCCESS)
    template = "Before the sample is drawn we can fix {kinds}. If {each} contains an example, then {follows}"
    return say(template, kinds=kinds, each="it" if is_single(proof) else "each of them", follows=follows)


def _family_words(family: RegionFamily, one: str, label: str) -> Words:
    named = f" ({label})" if label else ""
    if family.count == ONE:
        return say("at most one {one}{named}, of mass at least {mass}", one=one, named=named, mass=family.mass)
    template = "at most {count} {many}{named}, each of mass at least {mass}"
    return say(template, count=family.count, many=plural(one), named=named, mass=family.mass)


def plural(word: str) -> str:
    if word.endswith("is"):
        return word[:-2] + "es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    if word.endswith(("ss", "us", "x", "ch", "sh")):
        return word + "es"
    return word if word.endswith("s") else word + "s"


def _estimate_premise(proof: HoeffdingProof, guarantee: Guarantee) -> Assumed:
    because = {
        "estimates": "",
        "excess": "the learner, which minimises the estimate, has ",
        "error": "the learner, which minimises the estimate in a class that holds the target, has ",
    }
    words = say(
        "The number of hypotheses is at most {count}. Estimate the error of each by its share of mistakes on the "
        "examples. If no estimate is off by more than {tolerance}, then {because}{success}.",
        count=proof.count,
        tolerance=proof.tolerance,
        because=because[guarantee],
        success=SUCCESS,
    )
    formula = And(Size(MISJUDGED) <= proof.count, Subset(FAILURE, AnyOf(MISJUDGED)))
    return Assumed("estimates", formula, words, proof.premise)


def _hoeffding_inequality(proof: HoeffdingProof) -> Assumed:
    words = say(
        "Cited from Hoeffding (1963): the estimate of any one hypothesis is off by more than {tolerance} with "
        "probability at most {bound}.",
        tolerance=proof.tolerance,
        bound=hoeffding_bound(proof),
    )
    return Assumed("Hoeffding's inequality", EachProbAtMost(MISJUDGED, hoeffding_bound(proof)), words)


def _binomial_premise(proof: BinomialProof) -> Assumed:
    formula = Prob(FAILURE) <= tail_term(proof)
    words = say(
        "Cited from Wilks (1941), Wald (1943), Tukey (1947) and Campi and Garatti (2008): when the number of examples "
        "that pin the hypothesis is at most {sides}, {formula}.",
        sides=proof.sides,
        formula=formula,
    )
    return Assumed("binomial bound", formula, words, proof.premise)
