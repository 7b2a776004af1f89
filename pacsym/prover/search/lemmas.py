"""Moves that bound a logarithm, an exponential or a rounding by one of the kernel's named facts.

A tangent or a Taylor bound is taken at an anchor: 1 or 0, an end of the range, another argument in the goal, or the
place where the goal is tightest.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from pacsym.errors import TooLarge
from pacsym.kernel import rules
from pacsym.kernel.algebra import Ratio
from pacsym.kernel.facts import FACTS
from pacsym.numeric.evaluate import Undefined, Unsettled, value_of
from pacsym.prover.rationals import as_rational, exact_term, rounded
from pacsym.prover.search.algebraic_moves import by_division
from pacsym.prover.search.goal import Goal, Move
from pacsym.prover.search.polynomials import GENERATORS, Poly, Powers, monomial_of
from pacsym.prover.search.signs import Later, Signed, later
from pacsym.prover.unknowns import unknowns
from pacsym.terms import ONE, ZERO, Add, Ceil, Exp, Floor, Ln, Mul, Term

if TYPE_CHECKING:
    from pacsym.prover.search.context import Context


class Lemma(NamedTuple):
    name: str
    values: tuple[Term, ...]


def by_lemmas(goal: Goal, depth: int) -> Iterator[Move]:
    atoms = goal.context.atoms
    for atom in atoms.of_kind(goal.poly, Ceil | Floor):
        kind = "ceiling" if isinstance(atoms.terms[atom], Ceil) else "floor"
        for name in (f"{kind}_near", "ceiling_above" if kind == "ceiling" else "floor_below"):
            yield from _by_lemma(goal, Lemma(name, atoms.terms[atom].args), GENERATORS[atom])
    for refined in (False, True)[: depth + 1]:
        for pivot, lemma in _exponential_lemmas(goal, refined):
            yield from _by_lemma(goal, lemma, pivot)
        for atom in atoms.of_kind(goal.poly, Ln):
            for lemma in _logarithm_lemmas(goal, atom, refined):
                yield from _by_lemma(goal, lemma, GENERATORS[atom])
            logarithm = atoms.terms[atom]
            if refined and atoms.degrees(goal.poly)[atom] > 1 and logarithm.args[0] in atoms.terms:
                # t = e^(ln t), and Taylor's bound sets that against a power of ln t.
                yield from _by_lemma(goal, Lemma("exp_cubic_below", (logarithm,)), atoms.poly(logarithm.args[0]))


def _by_lemma(goal: Goal, lemma: Lemma, pivot: Poly) -> Iterator[Move]:
    context = goal.context
    names = [f"{lemma.name}_strict", lemma.name] if goal.strict and f"{lemma.name}_strict" in FACTS else [lemma.name]
    for name in names:
        if ("lemma", name, lemma.values) not in context.remembered:
            context.remembered["lemma", name, lemma.values] = None
            context.remembered["lemma", name, lemma.values] = _prepared(context, Lemma(name, lemma.values))
        if (prepared := context.remembered["lemma", name, lemma.values]) is not None:
            yield from by_division(goal, prepared.signed.poly, pivot, prepared.signed.strict, prepared.prove)


class _Prepared:
    """A lemma as the sign of a polynomial. Its conditions are proved only if it turns out to be of use."""

    def __init__(self, context: Context, lemma: Lemma) -> None:
        self._context, self._lemma = context, lemma
        self._conditions, conclusion = rules.instance(*lemma)
        self._proofs: dict[int, Later] = {}
        self.signed = context.signed(conclusion, later(self._build))

    def prove(self, depth: int) -> Signed | None:
        for place, condition in enumerate(self._conditions):
            if place not in self._proofs:
                proof = self._context.quickly(condition) or self._context.establish(condition, depth)
                if proof is None:
                    return None
                self._proofs[place] = proof
        return self.signed

    def _build(self) -> rules.Sequent:
        return rules.by_fact(*self._lemma, *[self._proofs[place]() for place in range(len(self._conditions))])


def _prepared(context: Context, lemma: Lemma) -> _Prepared | None:
    context.effort.spend(2 + sum(value.node_count() for value in lemma.values) // 30)
    if not all(map(context.samples.allow_formula, rules.instance(*lemma)[0])):
        return None
    try:
        prepared = _Prepared(context, lemma)
    except (TooLarge, ZeroDivisionError):
        return None
    return prepared if prepared.signed else None


def _logarithm_lemmas(goal: Goal, atom: int, refined: bool) -> Iterator[Lemma]:
    context = goal.context
    [argument] = context.atoms.terms[atom].args
    direction = context.samples.direction(goal.poly // GENERATORS[atom])
    ends = _ends(context, argument)
    anchors = [*ends, ONE, *_other_arguments(goal, atom)]
    if refined:
        anchors += [*_summands(context, argument), *_optimum(goal, atom), *_constants(goal), *_tightest(goal, argument)]
    anchors = [anchor for anchor in dict.fromkeys(anchors) if context.samples.allow_formula(anchor > 0)]
    for side in [direction] if direction else [1, -1]:  # 1 asks for a lower bound on the logarithm
        for anchor in anchors:
            low, high = (anchor, argument)[::side]
            yield Lemma("ln_monotone", (low, high))
        for anchor in anchors:
            low, high = (anchor, argument)[::side]
            yield Lemma("ln_tangent", (_quotient(low, high),))
            if refined:
                yield Lemma("ln_midpoint", (_quotient(high, low),))
                yield Lemma("ln_trapezium", (_quotient(low, high),))
    if refined and direction >= 0:
        yield from (
            Lemma("ln_chord", (a, b, argument)) for a, b in permutations(ends[:3], 2) if a in anchors and b in anchors
        )


def _exponential_lemmas(goal: Goal, refined: bool) -> Iterator[tuple[Poly, Lemma]]:
    context, atoms = goal.context, goal.context.atoms
    exponentials = atoms.of_kind(goal.poly, Exp)
    groups = atoms.groups(goal.poly, exponentials.__contains__) if exponentials else {}
    for base, exponent in list(context.powers) if groups and refined else []:
        power = context.forms.ratio(base**exponent)
        for pivot in (power.top, power.bottom):
            if len(pivot) == 1 and set(atoms.degrees(pivot)) & set(exponentials):
                yield from ((pivot, Lemma(name, (base, exponent))) for name in ("bernoulli", "bernoulli_reversed"))
    for powers, coefficient in groups.items():
        if not powers:
            continue
        pivot, direction = monomial_of(powers), context.samples.direction(coefficient)
        argument = _exponent(context, powers)
        ends = _ends(context, argument)
        others = [_exponent(context, other) for other in groups if other not in ((), powers)]
        anchors = [ZERO, *ends, *others]
        if refined:
            anchors += [other + end for other in others for end in _ends(context, argument - other)]
            anchors += [*_inner_tangents(argument), *_known_exponents(context, argument), *_tightest(goal, argument)]
            anchors += [*_exponential_optimum(goal, pivot, argument)]
        for side in [direction] if direction else [1, -1]:  # 1 asks for a lower bound on the exponential
            for anchor in dict.fromkeys(anchors):
                low, high = (anchor, argument)[::side]
                rise, fall = _difference(context, high, low), _difference(context, low, high)
                yield pivot, Lemma("exp_monotone", (low, high))
                yield pivot, Lemma("exp_tangent", (rise,))
                if refined:
                    yield pivot, Lemma("exp_quadratic_below", (rise,))
                    yield pivot, Lemma("exp_quadratic_above", (fall,))
                    yield pivot, Lemma("exp_cubic_below", (rise,))
        if refined and direction <= 0:
            yield from ((pivot, Lemma("exp_chord", (a, b, argument))) for a, b in permutations(ends[:3], 2))


def _quotient(top: Term, bottom: Term) -> Term:
    return top if bottom == ONE else top / bottom


def _difference(context: Context, left: Term, right: Term) -> Term:
    return context.forms.canonical(left - right)


def _exponent(context: Context, powers: Powers) -> Term:
    """The t for which a product of exponentials is e^t."""
    return context.forms.canonical(Add(*[power * context.atoms.terms[atom].args[0] for atom, power in powers]))


def _ends(context: Context, argument: Term) -> list[Term]:
    """The argument with one of its unknowns replaced by a bound on it."""
    atoms, knowledge, found = context.atoms, context.knowledge, []
    for unknown in unknowns(argument):
        generator = atoms.poly(unknown)
        values = [exact_term(bound.value) for bound in knowledge.bounds_on(atoms.terms.index(unknown))]
        for fact in knowledge.facts:
            slope, rest = divmod(fact.poly, generator)
            if not slope.is_zero():
                value = atoms.ratio_term(Ratio(-rest, slope))
                values += [] if unknown in unknowns(value) else [value]
        found += [argument.substitute({unknown: value}) for value in values]
    return [context.forms.canonical(end) for end in found if _is_defined(context, end)]


def _is_defined(context: Context, term: Term) -> bool:
    return bool(context.samples.points) and context.samples.allow_formula(term >= term)


def _other_arguments(goal: Goal, atom: int) -> Iterator[Term]:
    """Anchors at which the logarithm cancels against others in the goal: all at once, or one at a time."""
    atoms = goal.context.atoms
    own, cancelling = goal.poly // GENERATORS[atom], []
    others = [other for other in atoms.degrees(goal.poly) if other != atom and isinstance(atoms.terms[other], Ln)]
    for other in others:
        power = Ratio(-(goal.poly // GENERATORS[other]), own).constant()
        if power is not None and power.q == 1 and abs(power) <= 8:
            cancelling.append(atoms.terms[other].args[0] ** int(power.p))
    if cancelling:
        yield goal.context.forms.canonical(reduce(Mul, cancelling))
    yield from (atoms.terms[other].args[0] for other in others if atoms.unknowns[other])


def _constants(goal: Goal) -> list[Term]:
    """x ln x ≥ −1/e is tight at 1/e."""
    atoms = goal.context.atoms
    found = [atoms.terms[atom] for atom in atoms.degrees(goal.poly) if not atoms.unknowns[atom]]
    return [anchor for term in found if isinstance(term, Exp) for anchor in (term, 1 / term)]


def _summands(context: Context, argument: Term) -> list[Term]:
    top = context.forms.ratio(argument).top
    monomials = context.atoms.monomials(top) if 1 < len(top) <= 3 else []
    return [context.atoms.term(size * monomial_of(powers)) for size, powers in monomials if powers]


def _optimum(goal: Goal, atom: int) -> Iterator[Term]:
    """For a·t − b·ln t, the tangent that cancels t touches at b/a."""
    atoms = goal.context.atoms
    argument = goal.context.forms.ratio(atoms.terms[atom].args[0]).top
    logarithm, rest = divmod(goal.poly, GENERATORS[atom])
    for inner in atoms.varying(argument):
        slope = rest // GENERATORS[inner]
        if not slope.is_zero():
            yield atoms.ratio_term(Ratio(-logarithm * (argument // GENERATORS[inner]), slope))


def _exponential_optimum(goal: Goal, pivot: Poly, argument: Term) -> Iterator[Term]:
    """For a·e^t − b·t, the tangent that cancels t touches at ln(b/a)."""
    context = goal.context
    exponent = context.forms.ratio(argument)
    size, rest = divmod(goal.poly, pivot)
    for inner in context.atoms.varying(exponent.top):
        slope = rest // GENERATORS[inner] * exponent.bottom
        anchor = Ln(context.atoms.ratio_term(Ratio(-slope, size * (exponent.top // GENERATORS[inner]))))
        if _is_defined(context, anchor):
            yield anchor


def _inner_tangents(argument: Term) -> list[Term]:
    """m·ln(1 − p) is compared with −mp."""
    logarithms = [part for part in argument.walk() if isinstance(part, Ln) and unknowns(part)]
    return [argument.substitute({logarithm: logarithm.args[0] - 1}) for logarithm in logarithms[:2]]


def _known_exponents(context: Context, argument: Term) -> list[Term]:
    exponentials = [a for fact in context.knowledge.facts for a in context.atoms.of_kind(fact.poly, Exp)]
    return [exponent for atom in exponentials if (exponent := context.atoms.terms[atom].args[0]) != argument]


def _tightest(goal: Goal, argument: Term) -> Iterator[Term]:
    point = goal.context.samples.tightest(goal.poly)
    try:
        value = None if point is None else as_rational(value_of(argument, point))
    except (Undefined, Unsettled):
        return
    if value is not None and 1 < 100 * abs(value) < 10**8:
        yield exact_term(rounded(value, 2, up=False))
