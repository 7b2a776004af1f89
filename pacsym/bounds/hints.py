"""The likely slip: redo the problem's own argument with one or two steps corrupted, and see which gives the answer.

A hint is a guess at what happened and no part of the verdict, so agreement at a few points is enough.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Any

from flint import arb

from pacsym.bounds.routes import proof_words
from pacsym.bounds.setting import Setting
from pacsym.calc.shapes import quotient
from pacsym.notation.print import to_text
from pacsym.numeric.evaluate import Undefined, Unsettled, value_of
from pacsym.numeric.precision import working_precision
from pacsym.problems.formulas import closed_form, decay
from pacsym.problems.methods.premises import noun, plural
from pacsym.problems.problem import HoeffdingProof, Proof, RegionProof
from pacsym.terms import DELTA, EPS, ONE, Div, Floor, Ln, Log, Mul, Num, Term, Var, variables


@dataclass(frozen=True)
class _Working:
    """count · e^(−m·rate) ≤ allowed, and the steps that solve it for m."""

    count: Term
    rate: Term
    allowed: Term = DELTA
    logarithm: Callable[[Term], Term] = Ln
    join: Callable[[Callable[[Term], Term], Term, Term], Term] = lambda ln, count, allowed: ln(count / allowed)
    solve: Callable[[Term, Term], Term] = Div

    def bound(self, relaxed: bool) -> Term:
        """Without relaxing by 1 − x ≤ e^−x, the line solved is count · (1 − rate)^m ≤ allowed."""
        rate = self.rate if relaxed else -Ln(1 - self.rate)
        return self.solve(self.join(self.logarithm, self.count, self.allowed), rate)


@dataclass(frozen=True)
class _Slip:
    words: str
    changes: dict[str, Any]


def slip_hints(bound: Term, setting: Setting, valid: bool) -> list[str]:
    """A true answer is put down to a slip only where that is no stretch: one slip, and no chance match of numbers."""
    points = _probes(setting)
    values, right = _values(bound, points), _values(setting.derived, points)
    if values is None or right is None:
        return []
    is_number = setting.is_one_point and not variables(bound)
    if valid and is_number and values[0] < 1000:
        return []
    floored = isinstance(bound, Floor) and _agree(_values(bound.args[0], points), right)
    if not valid and (floored or (is_number and 0 < right[0] - values[0] < 1)):
        return ["This is the derived bound rounded down; a sample size has to be rounded up."]
    for size in (1,) if valid or is_number else (1, 2):
        for words, outcome in _corruptions(setting, size):
            if _agree(values, outcome) or (is_number and outcome[0] > 1 and abs(outcome[0] - values[0]) < 1):
                return [f"{'It may be right by luck: this is also' if valid else 'This is'} what comes out {words}."]
    return []


@lru_cache(maxsize=64)
def _corruptions(setting: Setting, size: int) -> list[tuple[str, list[float]]]:
    """Each set of so many slips, with the values of the bound that it gives."""
    found, proofs = [], setting.problem.proofs
    right = [_values(closed_form(proof), _probes(setting)) for proof in proofs]
    for proof in proofs if size == 1 else proofs[:1]:
        origin = "" if proof == proofs[0] else f"of {proof_words(proof)} "
        for slips in combinations(_slips(proof), size):
            changes = {field: value for slip in slips for field, value in slip.changes.items()}
            working = replace(_Working(decay(proof).coefficient, decay(proof).rate), **changes)
            values = _values(working.bound(relaxed=True), _probes(setting))
            independent = len(changes) == sum(len(slip.changes) for slip in slips)
            if values is not None and independent and not any(_agree(values, other) for other in right):
                words = f"{origin}when {', and also when '.join(slip.words for slip in slips)}"
                unrelaxed = _values(working.bound(relaxed=False), _probes(setting))
                found += [(words, outcome) for outcome in (values, unrelaxed) if outcome is not None]
    return found


def _slips(proof: Proof) -> Iterator[_Slip]:
    count, rate = decay(proof).coefficient, decay(proof).rate
    if isinstance(proof, RegionProof):
        yield from _slips_of_regions(proof, count, rate)
    elif isinstance(proof, HoeffdingProof):
        yield _Slip("the union bound over the hypotheses is left out", {"count": Num(2)})
        yield _Slip("only one side of Hoeffding's inequality is counted", {"count": proof.count})
        yield _Slip("the estimates are held to ε and not to ε/2", {"rate": 2 * EPS**2})
        yield _Slip("the 2 is lost from Hoeffding's exponent", {"rate": rate / 2})
    yield _Slip(f"an ε is lost from the exponent, which should have {to_text(rate)}", {"rate": rate / EPS})
    yield _Slip("ε ends up above the line and not below it", {"rate": rate.substitute({EPS: 1 / EPS})})
    yield _Slip("ε and δ change places", {"rate": rate.substitute({EPS: DELTA}), "allowed": EPS})
    yield _Slip("δ and 1/δ are swapped", {"allowed": 1 / DELTA})
    yield _Slip("the failure probability is bounded by 1 − δ and not by δ", {"allowed": 1 - DELTA})
    for base in (10, 2):
        yield _Slip(f"the logarithm is taken to base {base} and not to base e", {"logarithm": _to_base(base)})
    yield from _slips_of_solving(to_text(count), to_text(rate))


def _slips_of_regions(proof: RegionProof, count: Term, rate: Term) -> Iterator[_Slip]:
    things = "bad hypotheses" if proof.kind == "hypotheses" else plural(noun(proof))
    yield _Slip(f"the union bound over the {to_text(count)} {things} is left out", {"count": ONE})
    yield _Slip(f"ε is not divided among the {things}", {"rate": EPS})
    yield _Slip(
        f"each of the {things} is given mass {to_text(count)} times ε and not a share of ε", {"rate": EPS * count}
    )
    factors = count.args if isinstance(count, Mul) else []
    for fewer in [quotient([count], [factor]) for factor in factors] or [quotient([count], [Num(2)])]:
        miscounted = f"{to_text(fewer)} is written for {to_text(count)}"
        scaled = rate if proof.kind == "hypotheses" else rate * count / fewer
        yield _Slip(f"{miscounted}, the number of {things}", {"count": fewer, "rate": scaled})
        yield _Slip(f"{miscounted} in the union bound", {"count": fewer})
        yield _Slip(f"{miscounted} where ε is divided among the {things}", {"rate": scaled})
    if len(proof.families) > 1:
        yield _Slip(f"the {things} are all taken to have the same mass", {"rate": EPS / count})
        for family in proof.families:
            yield _Slip(f"the mass {to_text(family.mass)} is used in place of the least one", {"rate": family.mass})
            yield _Slip(f"only the {things} of mass {to_text(family.mass)} are counted", {"count": family.count})


def _slips_of_solving(count: str, rate: str) -> Iterator[_Slip]:
    joins: dict[str, Callable[[Callable[[Term], Term], Term, Term], Term]] = {
        "the sign is not flipped on negating, so that the logarithm is upside down": lambda ln, k, d: ln(d / k),
        f"δ is multiplied by {count} and not divided by it": lambda ln, k, d: ln(1 / (k * d)),
        f"the logarithm is not applied to {count}": lambda ln, k, d: k + ln(1 / d),
        f"{count} is taken out of the logarithm as a factor": lambda ln, k, d: k * ln(1 / d),
        "the logarithm of a product is taken for a product of logarithms": lambda ln, k, d: ln(k) * ln(1 / d),
        "ln(1/δ) is lost when the logarithm is split": lambda ln, k, _: ln(k),
        "the logarithm is taken of one side only": lambda _, k, d: k / d,
        "the logarithm is dropped altogether": lambda *_: ONE,
    }
    yield from (_Slip(words, {"join": join}) for words, join in joins.items())
    yield _Slip(f"the last step multiplies by {rate} where it should divide", {"solve": Mul})
    yield _Slip(f"the last step, dividing by {rate}, is left out", {"solve": lambda size, _: size})


def _to_base(base: int) -> Callable[[Term], Term]:
    return lambda x: Log(x, Num(base))


@lru_cache(maxsize=32)
def _probes(setting: Setting) -> list[dict[Var, object]]:
    """Points with no coincidences among their values."""
    points: list[dict[Var, object]] = []
    for eps, delta, size in ((Fraction(3, 29), Fraction(2, 41), 7), (Fraction(5, 173), Fraction(3, 13), 11)):
        usual = setting.landmarks[0]
        sizes = {x: size + 6 * i if isinstance(usual[x], Num) else usual[x] for i, x in enumerate(setting.letters)}
        points.append({**sizes, EPS: eps, DELTA: delta, **setting.fixed})
    return points


def _values(term: Term, points: list[dict[Var, object]]) -> list[float] | None:
    with working_precision(80):
        try:
            return [float(arb(value_of(term, point))) for point in points]
        except (Undefined, Unsettled):
            return None


def _agree(values: list[float] | None, others: list[float] | None) -> bool:
    if values is None or others is None:
        return False
    return all(abs(a - b) <= 1e-10 * abs(a) for a, b in zip(values, others, strict=True))
