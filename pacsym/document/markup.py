"""One description of a table, set as terminal text, Markdown, LaTeX or CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from pacsym.notation.print import to_latex, to_text
from pacsym.numeric.decimals import as_decimal
from pacsym.terms import Node, Num, Term, as_term

LONG_NUMBER = 30  # characters; a longer one is not padded on a terminal, and is broken into lines in LaTeX
_LONGEST_HALVING = 10  # smaller powers of a half are not written out as decimals


@dataclass(frozen=True)
class Marked:
    """Our own words and mathematics, for a terminal and, with the mathematics in $…$, for LaTeX and Markdown."""

    text: str
    latex: str
    is_number: bool = False

    def __add__(self, other: "Marked | str") -> "Marked":
        other = words(other) if isinstance(other, str) else other
        return Marked(self.text + other.text, _joined(self.latex, other.latex))

    @property
    def markdown(self) -> str:
        return self.latex.replace("|", r"\vert ").replace(r"\%", "%").replace("---", "—")


Rows: TypeAlias = Sequence[Sequence[Marked]]

_SIGNS = {"ε": r"$\epsilon$", "δ": r"$\delta$", "−": "$-$", "≤": r"$\le$", "≥": r"$\ge$", "×": r"$\times$",
          "…": r"$\ldots$", ">": "$>$", "<": "$<$", "%": r"\%", "^": r"\^{}", "—": "---"}  # fmt: skip


def words(text: str) -> Marked:
    latex = ""
    for char in text:
        latex = _joined(latex, _SIGNS.get(char, char))
    return Marked(text, latex)


def mathematics(node: Node) -> Marked:
    return Marked(to_text(node), f"${to_latex(node)}$")


def sign(text: str, latex: str | None = None) -> Marked:
    """A piece of a formula, which joins up with the mathematics on either side."""
    return Marked(text, f"${(latex or text).strip()}$")


def number(text: str) -> Marked:
    """A number such as 351, 1/3, 4.99e-9 or 7.4955…"""
    mantissa, _, exponent = text.partition("e")
    latex = mantissa.replace("…", r"\ldots")
    if exponent:
        latex = (rf"{latex} \times " if mantissa != "1" else "") + f"10^{{{exponent}}}"
    return Marked(text, f"${latex}$", is_number=True)


def written(value: Fraction | int) -> Term:
    """A given number as it would be typed: 0.05, 1/3 or 2^−64."""
    decimal, bits = as_decimal(Fraction(value)), value.denominator.bit_length() - 1
    if value.numerator == 1 and value.denominator == 1 << bits and bits > _LONGEST_HALVING:
        return Num(2) ** -bits
    return as_term(value) if decimal is None else Num(decimal.digits, decimal.exponent)


def joined(separator: str, parts: Iterable[Marked]) -> Marked:
    result = None
    for part in parts:
        result = part if result is None else result + separator + part
    return result or words("")


def text_table(rows: Rows) -> str:
    columns = [[cell.text for cell in column] for column in zip(*rows, strict=True)]
    widths = [max((len(text) for text in column if len(text) <= 4 * LONG_NUMBER), default=0) for column in columns]
    rights = [right and width <= LONG_NUMBER for right, width in zip(_right_aligned(rows), widths, strict=True)]
    return "\n".join(
        "  ".join(
            cell.text.rjust(width) if right else cell.text.ljust(width)
            for cell, width, right in zip(row, widths, rights, strict=True)
        ).rstrip()
        for row in rows
    )


def markdown_table(rows: Rows) -> str:
    def cell_text(cell: Marked) -> str:
        return cell.text if cell.is_number and "e" not in cell.text and "^" not in cell.latex else cell.markdown

    head, *body = [[cell_text(cell) for cell in row] for row in rows]
    rule = ["--:" if right else "---" for right in _right_aligned(rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))


def latex_table(rows: Rows) -> str:
    """A tabular that needs no package."""

    def cell_text(cell: Marked) -> str:
        if not (cell.text.isdigit() and len(cell.text) > LONG_NUMBER):
            return cell.latex
        lines = [cell.text[start : start + LONG_NUMBER] for start in range(0, len(cell.text), LONG_NUMBER)]
        return r"\begin{tabular}[t]{@{}l@{}}" + " \\\\\n".join(lines) + r"\end{tabular}"

    head, *body = ["  " + " & ".join(map(cell_text, row)) + r" \\" for row in rows]
    columns = "".join("r" if right else "l" for right in _right_aligned(rows))
    return "\n".join(
        [rf"\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}"]
    )


def csv_table(rows: Iterable[Sequence[str]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue().rstrip("\n")


def _right_aligned(rows: Rows) -> list[bool]:
    return [any(cell.is_number for cell in column) for column in zip(*rows, strict=True)]


def _joined(left: str, right: str) -> str:
    """Two pieces of LaTeX. Formulas that touch become one, since $$ would open a display."""
    return f"{left[:-1]} {right[1:]}" if left.endswith("$") and right.startswith("$") else left + right
