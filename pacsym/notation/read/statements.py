"""Comparisons, lists such as 0 < ε, δ < 1, membership, and arrows."""

from pacsym import terms as t
from pacsym.notation.informal import Approx
from pacsym.notation.print.layout import RELATION_SIGNS
from pacsym.notation.read.context import ReadingContext
from pacsym.notation.read.faults import Fault
from pacsym.notation.read.lexer import Token
from pacsym.notation.read.pieces import Piece
from pacsym.terms import Formula, Node, Term

RELATION_KINDS = {sign: kind for kind, sign in RELATION_SIGNS.items()}
INFINITY = t.Var("infinity")
SETS = {t.Var(name) for name in ("ℤ", "ℕ", "ℕ_positive", "ℝ")}


def all_of(parts: list[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else t.And(*parts)


def compared(left: Piece, sign: Token, right: Piece) -> Formula:
    return Piece(RELATION_KINDS[sign.text](left.term, right.term), left.start, right.end).formula


def implied(left: Piece, arrow: Token, right: Piece) -> Formula:
    if isinstance(left.node, Term) and isinstance(right.node, Term):
        raise Fault("an arrow joins two statements; for “at least” write >=", arrow.start)
    if arrow.text == "⇔":
        return t.Iff(left.formula, right.formula)
    return t.Implies(left.formula, right.formula) if arrow.text == "⇒" else t.Implies(right.formula, left.formula)


def qualified(piece: Piece, kind: Token) -> Formula:
    """`n integer`, `n ≥ 1 whole`, `x positive`."""
    given = [] if isinstance(piece.node, Term) else t.conjuncts(piece.formula)
    subjects: list[Term] = [*t.variables(*given)] if given else [piece.term]
    if len(subjects) != 1:
        raise Fault(f"say which letter is {kind.text.split()[-1]}, as in “n {kind.text.split()[-1]}”", kind.start)
    whole = [t.Whole(subjects[0])] if any(word in kind.text for word in ("integer", "whole", "natural")) else []
    if "positive" in kind.text:
        return all_of([*given, *whole, subjects[0] >= 1 if whole else subjects[0] > 0])
    sign = [subjects[0] >= 0] if "negative" in kind.text or "natural" in kind.text else []
    return all_of([*given, *whole, *sign])


def membership(subject: Term, within: Piece, context: ReadingContext) -> Formula:
    name = within.node.name if isinstance(within.node, t.Var) else ""
    if name in ("ℤ", "Z"):
        return t.Whole(subject)
    if name in ("ℕ", "N"):
        context.note("ℕ is taken to begin at 0.")
    if name in ("ℕ", "N", "ℕ_positive"):
        return t.And(t.Whole(subject), subject >= (1 if name == "ℕ_positive" else 0))
    if name in ("ℝ", "R"):
        raise Fault("every letter is a real number already; leave this out", within.start)
    if len(within.items) != 2 or within.shape[0] == "{":
        raise Fault("∈ needs an interval such as (0, 1], or ℤ or ℕ", within.start)
    low, high = (item.term for item in within.items)
    limits: list[Formula] = [] if low == -INFINITY else [(t.Lt if within.shape[0] == "(" else t.Le)(low, subject)]
    limits += [] if high == INFINITY else [(t.Lt if within.shape[1] == ")" else t.Le)(subject, high)]
    return all_of(limits or [t.Eq(subject, subject)])


def listed(items: list[Piece], context: ReadingContext) -> Formula | None:
    """Letters in a list share what is said of their neighbour. None if the list holds no statement."""
    parts: list[Formula] = []
    waiting: list[Piece] = []
    before: Formula | None = None
    for item in items:
        if not isinstance(item.node, Formula):
            waiting.append(item)
            continue
        after = item.node
        if isinstance(before, t.Relation) and isinstance(after, t.Relation) and _is_one_range(before, after):
            letters = [before.right, *[piece.term for piece in waiting], after.left]
            parts[-1:] = [side for x in letters for side in (type(before)(before.left, x), type(after)(x, after.right))]
            context.note("Both limits are taken to hold for every letter between them.")
        else:
            subject = next((side for side in t.conjuncts(after)[0].args if isinstance(side, t.Var)), None)
            parts += [_shared(after, subject, piece) for piece in waiting] + [after]
        before, waiting = after, []
    if before is None:
        return None
    last = t.conjuncts(before)[-1]
    end = last.argument if isinstance(last, t.Whole) else last.right if isinstance(last, t.Relation | Approx) else None
    return all_of(parts + [_shared(before, end, piece) for piece in waiting])


def _is_one_range(before: t.Relation, after: t.Relation) -> bool:
    """As in 0 < ε, δ < 1."""
    same_way = any(isinstance(before, way) and isinstance(after, way) for way in (t.Lt | t.Le, t.Gt | t.Ge))
    if not same_way or t.variables(before.left, after.right):
        return False
    return isinstance(before.right, t.Var) and isinstance(after.left, t.Var) and before.right != after.left


def _shared(formula: Formula, subject: Node | None, letter: Piece) -> Formula:
    if not (isinstance(subject, t.Var) and isinstance(letter.node, t.Var)):
        hint = "a comma cannot stand here; if this was copied from a chat, it may be what is left of \\,"
        raise Fault(hint, letter.start)
    shared: Formula = formula.substitute({subject: letter.node})
    return shared
