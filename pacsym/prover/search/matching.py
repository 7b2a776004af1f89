"""Two sides of the same shape, compared part by part: (2d/ε) ln(2d/δ) ≤ (2^d/ε) ln(2^d/δ) because 2d ≤ 2^d."""

from pacsym.kernel.rules import Sequent
from pacsym.prover.search.context import Context
from pacsym.prover.search.signs import Later, later
from pacsym.terms import ONE, Add, Div, Exp, Ge, Le, Ln, Mul, Neg, Relation, Term

_LEAF_DEPTH = 2


def by_matching(context: Context, relation: Le | Ge) -> Later | None:
    low, high = (relation.left, relation.right) if isinstance(relation, Le) else (relation.right, relation.left)
    proof = _by_parts(context, low, high)
    return proof and later(lambda: context.combine(relation, [(1, proof())]))


def _at_most(context: Context, low: Term, high: Term) -> Later | None:
    if (low <= high) not in context.proved:
        if not context.samples.allow_formula(low <= high):
            return None
        proof = context.establish(low <= high, 0) or _by_parts(context, low, high)
        if (proof := proof or context.establish(low <= high, _LEAF_DEPTH)) is None:
            return None
        context.proved[low <= high] = proof
    return context.quickly(low <= high)


def _by_parts(context: Context, low: Term, high: Term) -> Later | None:
    if isinstance(low, Mul | Div) and isinstance(high, Mul | Div):
        return _products(context, *_two_factors(low), *_two_factors(high), low <= high)
    if type(low) is not type(high) or len(low.args) != len(high.args) or not isinstance(low, Add | Neg | Ln | Exp):
        return None
    parts = []
    for a, b in zip(low.args, high.args, strict=True):
        if (part := _at_most(context, b, a) if isinstance(low, Neg) else _at_most(context, a, b)) is None:
            return None
        parts.append(part)
    if isinstance(low, Ln | Exp) and isinstance(high, Ln | Exp):
        name = "ln_monotone" if isinstance(low, Ln) else "exp_monotone"
        return context.fact_quickly(name, [low.argument, high.argument])
    return later(lambda: context.combine(low <= high, [(1, part()) for part in parts]))


def _two_factors(term: Mul | Div) -> tuple[Term, Term]:
    if isinstance(term, Div):
        return term.top, 1 / term.bottom
    *front, last = term.factors
    return (front[0] if len(front) == 1 else Mul(*front or [ONE])), last


def _products(context: Context, a: Term, b: Term, c: Term, d: Term, goal: Relation) -> Later | None:
    """ab ≤ cd, since cd − ab = (c − a)·b + c·(d − b)."""
    b_sign, c_sign = context.quickly(b >= 0), context.quickly(c >= 0)
    first = b_sign and c_sign and _at_most(context, a, c)
    second = first and _at_most(context, b, d)
    if b_sign is None or c_sign is None or first is None or second is None:
        return None

    def build() -> Sequent:
        parts = [context.multiplied(sign(), order(), False) for sign, order in ((b_sign, first), (c_sign, second))]
        return context.combine(goal, [(1, part) for part in parts])

    return later(build)
