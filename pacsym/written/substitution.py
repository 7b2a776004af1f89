"""Values put in for letters, where the text gives them only in words."""

from pacsym.numeric.evaluate import holds
from pacsym.terms import DELTA, EPS, ONE, Ne, Node, Num, Term, Var, variables


def values_shown(general: Node, special: Node, size: Var) -> dict[Var, Term]:
    """The numbers that make `general` into `special` letter for letter, if there are any."""
    values: dict[Var, Term] = {}
    pending = [(general, special)]
    while pending:
        one, other = pending.pop()
        if isinstance(one, Var) and isinstance(other, Term) and one != size and not variables(other):
            # ln(1/δ) for ln(|H|/δ) has lost a letter, and has not given it the value 1.
            if holds(other < 1 if one in (EPS, DELTA) else Ne(other, ONE), {}):
                values.setdefault(one, other)
        elif type(one) is type(other) and len(one.args) == len(other.args):
            pending += zip(one.args, other.args, strict=True)
    return dict(reversed(values.items())) if general.substitute(values) == special else {}


def has_numbers_put_in(general: Node, special: Node) -> bool:
    """Whether ε or δ has given way to numbers, and has not merely been lost."""
    gone = {EPS, DELTA} & set(variables(general)) - set(variables(special))
    has_decimal = any(isinstance(part, Num) and part.exponent < 0 for part in special.walk())
    return bool(gone) and (has_decimal or not {EPS, DELTA} & set(variables(special)))


def parameter_replaced(general: Node, special: Node, size: Var) -> Var | None:
    """A parameter that has given way to something new, as |H| to n ln 3 or 2n to 18."""
    gone = [x for x in variables(general) if x not in (size, EPS, DELTA, *variables(special))]
    fresh = set(special.walk()) - set(general.walk())
    counts = any(isinstance(part, Num) and part.value > 2 for part in fresh)
    names_anew = Var("H") in gone and any(isinstance(part, Var) for part in fresh)
    return gone[0] if gone and (counts or names_anew) else None
