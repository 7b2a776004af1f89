"""Signs made from terms, so that each kind of marks comes from the printers and none is parsed out of another."""

from collections.abc import Sequence

from pacsym.document.words import Mathematics, Sign, Typesetter
from pacsym.notation.escaping import terminal_text
from pacsym.notation.print import range_latex, range_mathml, range_text
from pacsym.notation.print.styles import Latex, MathML
from pacsym.terms import EPS, Formula, Node


def as_one(*pieces: Mathematics) -> Sign:
    """Some terms and operators, as one sign."""
    formula = Typesetter(beside=EPS).formula
    return Sign(formula("text", pieces), formula("latex", pieces), f"<mrow>{formula('mathml', pieces)}</mrow>")


def as_sign(node: Node) -> Sign:
    marks = Typesetter().marks
    return Sign(marks("text", node), marks("latex", node), marks("mathml", node))


def worded(words: str) -> Sign:
    """Words inside a formula, as in P[every strip is hit]."""
    return Sign(terminal_text(words), Latex().words(words), MathML().words(words))


def range_sign(conditions: Sequence[Formula]) -> Sign:
    return Sign(range_text(conditions), range_latex(conditions), range_mathml(conditions))
