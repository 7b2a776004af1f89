"""The textbook's way with a power or an exponential, tried first because it gives the proof that a reader expects.

It isolates the power as written, then uses monotonicity, 1 − x ≤ e^(−x), or logarithms of both sides.
"""

from pacsym.kernel import rules
from pacsym.kernel.algebra import Ratio, expanded_power
from pacsym.kernel.rules import Sequent, gap
from pacsym.prover.search.context import Context
from pacsym.prover.search.normal_form import NormalForms, Weighted
from pacsym.prover.search.polynomials import GENERATORS, whole_ratio
from pacsym.prover.search.signs import Later, above_zero, later, ordered
from pacsym.terms import Add, Exp, Gt, Ln, Lt, Pow, Relation, Term


def by_shape(context: Context, relation: Relation, depth: int) -> Later | None:
    if not _has_power(relation) or context.forms.ratio(gap(relation)).top.is_zero():
        return None
    return _Shapes(context, depth).isolate(relation)


def _has_power(formula: Relation) -> bool:
    return any(isinstance(part, Pow | Exp) for part in formula.walk())


class _AsWritten(NormalForms):
    """Nothing is rewritten, and a power such as (1 − ε)³⁵¹ is not multiplied out."""

    def ratio(self, term: Term) -> Ratio:
        if isinstance(term, Pow) and isinstance(term.base, Add) and (expanded_power(term) or 0) > 1:
            return whole_ratio(self._atoms.poly(term))
        return super().ratio(term)


class _Shapes:
    def __init__(self, context: Context, depth: int) -> None:
        self._context, self._depth = context, depth
        self._written = _AsWritten(context.atoms, context.combine, lambda _: None)

    def isolate(self, relation: Relation) -> Later | None:
        context, atoms, strict = self._context, self._context.atoms, isinstance(relation, Lt | Gt)
        difference = self._written.ratio(gap(relation))
        powers = atoms.of_kind(difference.top, Pow) or atoms.of_kind(difference.top, Exp)
        if not powers:
            return None
        slope, rest = divmod(difference.top, GENERATORS[powers[0]])
        if any(powers[0] in atoms.degrees(poly) for poly in (slope, difference.bottom)):
            return None
        sign = -1 if context.samples.direction(slope * difference.bottom) < 0 else 1
        factor = Ratio(sign * slope, difference.bottom)
        low, high = (atoms.ratio_term(Ratio(-rest, slope)), atoms.terms[powers[0]])[::sign]
        size = atoms.ratio_term(factor)
        positive = context.quickly(above_zero(size, strict))
        order = positive and self._compare(low, high, strict)
        if positive is None or order is None:
            return None
        if factor.constant() is not None:
            return later(lambda: context.combine(relation, [(size, order())]))
        return later(lambda: context.combine(relation, [(1, context.multiplied(positive(), order(), strict))]))

    def _compare(self, low: Term, high: Term, strict: bool = False) -> Later | None:
        context = self._context
        if not context.samples.allow_formula(ordered(low, high, strict)):
            return None
        if isinstance(low, Pow):
            return None if strict else self._power_below(low, high)
        if isinstance(high, Exp) and not strict and self._written.ratio(1 + high.argument - low).top.is_zero():
            return later(lambda: self._tangent(low, high))
        stated = any(isinstance(known, Relation) and _has_power(known) for known in context.stated)
        if stated and (proof := context.establish(ordered(low, high, strict), 0)):
            return proof
        return self._through_logarithms(low, high, strict) if Exp in (type(low), type(high)) else None

    def _tangent(self, low: Term, high: Exp) -> Sequent:
        exponent = high.argument
        if self._written.ratio(exponent).top.leading_coefficient() > 0:
            return self._context.combine(low <= high, [(1, rules.by_fact("exp_tangent", [exponent]))])
        x = self._written.canonical(-exponent)
        same = self._context.forms.with_arguments(high, Exp(-x))
        return self._context.combine(low <= high, [(1, rules.by_fact("exponential_bound", [x])), *same])

    def _power_below(self, power: Pow, high: Term) -> Later | None:
        """a^r ≤ b^r, or a^r ≤ (e^(a − 1))^r = e^(r(a − 1)) ≤ high."""
        context, base, exponent = self._context, power.base, power.exponent
        if isinstance(high, Pow) and high.exponent == exponent:
            return context.fact_quickly("power_monotone", [base, high.base, exponent])
        step = self._written.canonical(high.argument / exponent if isinstance(high, Exp) else base - 1)
        relaxed = high if isinstance(high, Exp) else Exp(self._written.canonical(exponent * step))
        base_sign, exponent_sign = context.quickly(base >= 0), context.quickly(exponent >= 0)
        tangent = base_sign and exponent_sign and self._compare(base, Exp(step))
        rest = tangent and (tangent if relaxed == high else self._compare(relaxed, high))
        if base_sign is None or exponent_sign is None or tangent is None or rest is None:
            return None

        def build() -> Sequent:
            raised = rules.by_fact(
                "power_monotone", [base, Exp(step), exponent], base_sign(), tangent(), exponent_sign()
            )
            weighted: Weighted = [(1, raised), (-1, rules.by_fact("exp_power", [step, exponent]))]
            weighted += context.forms.with_arguments(relaxed, Exp(exponent * step))
            return context.combine(power <= high, weighted if relaxed == high else [*weighted, (1, rest())])

        return later(build)

    def _through_logarithms(self, low: Term, high: Term, strict: bool) -> Later | None:
        context, undone = self._context, []
        for sign, side in ((1, low), (-1, high)):
            if not isinstance(side, Exp):
                if (proof := context.fact_quickly("exp_ln", [side])) is None:
                    return None
                undone.append((sign, proof))
        a, b = (side.argument if isinstance(side, Exp) else Ln(side) for side in (low, high))
        if (order := context.establish(ordered(a, b, strict), self._depth)) is None:
            return None

        def build() -> Sequent:
            raised = rules.by_fact("exp_monotone_strict" if strict else "exp_monotone", [a, b], order())
            return context.combine(ordered(low, high, strict), [(1, raised), *[(w, proof()) for w, proof in undone]])

        return later(build)
