"""Statements in textbook form. Whatever is printed here reads back as the same thing.

`names` gives ready-made output for chosen subtrees. For a family of events it stands for the i-th member.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from pacsym.notation.print.layout import RELATION_SIGNS, Layout, Style
from pacsym.notation.print.styles import Latex, MathML, Text
from pacsym.notation.print.sympy_text import to_sympy_text
from pacsym.terms import Formula, Ge, Gt, Inequality, Le, Lt, Node, Relation, Var, Whole, as_kind, conjuncts, variables

__all__ = ["range_latex", "range_mathml", "range_text", "to_latex", "to_mathml", "to_sympy_text", "to_text"]

Names = Mapping[Any, str] | None


def to_text(node: Node, names: Names = None) -> str:
    return _marks(Text(), node, names)


def to_latex(node: Node, names: Names = None) -> str:
    return _marks(Latex(), node, names)


def to_mathml(node: Node, display: bool = False, names: Names = None) -> str:
    attribute = ' display="block"' if display else ' displaystyle="true"'
    return f"<math{attribute}><mrow>{_marks(MathML(), node, names)}</mrow></math>"


def range_text(formulas: Iterable[Formula], names: Names = None) -> str:
    """Conditions gathered by letter, such as "0 < ε, δ < 1/2; n ≥ 1 whole"."""
    return "; ".join(_range_clauses(Text(), formulas, names))


def range_latex(formulas: Iterable[Formula], names: Names = None) -> str:
    return r";\ ".join(_range_clauses(Latex(), formulas, names))


def range_mathml(formulas: Iterable[Formula]) -> str:
    return '<mo rspace="0.5em">;</mo>'.join(_range_clauses(MathML(), formulas, None))


def _marks(style: Style, node: Node, names: Names, inline: bool = False) -> str:
    return Layout(style, node, names).box(node, inline).marks


def _range_clauses(style: Style, formulas: Iterable[Formula], names: Names) -> list[str]:
    limits: dict[Var, dict[str, Formula]] = {}
    others = []
    for formula in dict.fromkeys(part for given in formulas for part in conjuncts(given)):
        limit = formula.mirrored() if isinstance(formula, Relation) and not variables(formula.left) else formula
        role = "lower" if isinstance(limit, Gt | Ge) else "upper" if isinstance(limit, Lt | Le) else "whole"
        is_bound = isinstance(limit, Inequality) and not variables(limit.right)
        letter = limit.argument if isinstance(limit, Whole) else as_kind(Relation, limit).left if is_bound else None
        if isinstance(letter, Var) and role not in limits.get(letter, {}):
            limits.setdefault(letter, {})[role] = limit
        else:
            others.append(_marks(style, formula, names, inline=True))

    alike: dict[tuple[str, str], list[str]] = {}
    for letter, known in limits.items():
        lower, last = known.get("lower"), known.get("upper", known.get("lower"))
        before = after = ""
        if isinstance(last, Relation):
            after = style.infix(RELATION_SIGNS[type(last)]) + _marks(style, last.right, names, inline=True)
        if isinstance(lower, Relation) and "upper" in known:
            before = _marks(style, lower.right, names, True) + style.infix(RELATION_SIGNS[type(lower.mirrored())])
        after += style.words(" whole") if "whole" in known else ""
        alike.setdefault((before, after), []).append(_marks(style, letter, names))
    return [before + style.infix(",").join(letters) + after for (before, after), letters in alike.items()] + others
