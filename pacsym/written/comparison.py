"""What one condition on m claims of another."""

from dataclasses import dataclass
from fractions import Fraction

from pacsym.numeric.evaluate import holds
from pacsym.terms import (
    DELTA,
    EPS,
    Ceil,
    Eq,
    Exp,
    Floor,
    Formula,
    Ge,
    Iff,
    Implies,
    Le,
    Relation,
    Var,
    integer_literal,
    variables,
)

_HUGE_SIZE = 10**12


@dataclass(frozen=True)
class Comparison:
    old: Relation
    arrow: str
    new: Relation
    real_size: bool  # an equation is solved for m, which then need not be whole

    @property
    def claim(self) -> Formula:
        return implication(self.old, self.arrow, self.new)


def exact(formula: Formula) -> Relation:
    """With = for ≈."""
    return formula if isinstance(formula, Relation) else Eq(*formula.args)


def implication(before: Formula, arrow: str, after: Formula) -> Formula:
    return Iff(before, after) if arrow == "⇔" else Implies(before, after) if arrow == "⇒" else Implies(after, before)


def threshold(condition: Relation, size: Var) -> Relation:
    """An equation marks where a condition starts to hold. This is that condition: the side that a large m is on."""
    if not isinstance(condition, Eq):
        return condition
    point = {x: _HUGE_SIZE if x == size else Fraction(1, 10) if x in (EPS, DELTA) else 2 for x in variables(condition)}
    is_below = size == condition.right or (size != condition.left and holds(Le(*condition.args), point))
    return Le(*condition.args) if is_below else Ge(*condition.args)


def compare(old: Relation, arrow: str, new: Relation, size: Var) -> Comparison:
    """Between inequalities the arrow stands. Equations are compared by their thresholds."""
    if not isinstance(old, Eq) and not isinstance(new, Eq):
        return Comparison(old, arrow, new, real_size=False)
    if _names_a_size(new, size):
        return Comparison(threshold(old, size), "⇐", threshold(new, size), real_size=False)
    is_whole = _names_a_size(old, size)
    if arrow == "⇒" and size not in new.args and isinstance(new, Eq) and not isinstance(old, Eq):
        return Comparison(old, arrow, new, real_size=False)  # m ≥ f does not make anything equal to δ
    if isinstance(old, Eq) and isinstance(new, Eq) and not is_whole and not _relaxes(old, new, size):
        arrow = "⇔"
    return Comparison(threshold(old, size), arrow, threshold(new, size), real_size=not is_whole)


def _names_a_size(condition: Relation, size: Var) -> bool:
    """As m = 351 and m = ⌈f⌉ do."""
    is_rounded = any(isinstance(side, Ceil | Floor) or integer_literal(side) is not None for side in condition.args)
    return size in condition.args and is_rounded


def _relaxes(old: Relation, new: Relation, size: Var) -> bool:
    """Whether an exponential takes the place of a power, against the same δ."""
    has_exponential = [any(isinstance(part, Exp) for part in each.walk()) for each in (old, new)]
    return has_exponential == [False, True] and any(
        side in new.args and size not in variables(side) for side in old.args
    )
