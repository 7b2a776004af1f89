"""A page as LaTeX that needs only amsmath, and fits the text width of a plain article."""

import textwrap

from pacsym.document.aligned import Cells, cells_of, display_width, latex_medium, typeset_width
from pacsym.document.blocks import Block, Chain, Display, Equivalences, Page, Paragraph, Values, explained
from pacsym.document.words import Typesetter
from pacsym.notation.escaping import latex_text

_LINE = 68  # digits in the 345 pt of an article at 10 pt
_NUMBER = 9  # of which a step's number and the gap before it take this many
_LETTER = 0.92  # the width of a letter of prose
_SHRINK = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"


def page_latex(page: Page, standalone: bool) -> str:
    lines = [r"\begingroup\sloppy\allowdisplaybreaks[1]\setlength{\jot}{5pt}"]
    for block in page.blocks:
        # Words that follow a display go on with its paragraph.
        if isinstance(block, Paragraph) and not block.heading and not lines[-1].endswith((r"\]", "{alignat*}")):
            lines += ["", r"\smallskip\noindent"]
        lines += _lines(block, page.typesetter)
    lines.append(r"\par\endgroup")
    packages = ["amsmath", *["graphicx"] * any(_SHRINK in line for line in lines)]
    if not standalone:
        return "\n".join([f"% Derived with pacsym. Needs {' and '.join(packages)}.", *lines])
    preamble = [
        r"\documentclass{article}",
        r"\usepackage[hmargin=1.4in,vmargin=0.8in]{geometry}",
        *[rf"\usepackage{{{package}}}" for package in packages],
    ]
    return "\n".join([*preamble, r"\begin{document}", *lines, r"\end{document}"])


def aligned_rows(cells: list[Cells], labels: list[str], equivalences: bool) -> list[str]:
    """The rows of an alignat with two columns, or with three where the first holds the arrows."""
    rows = []
    for cell, label in zip(cells, labels, strict=True):
        arrow = (r"&\Leftrightarrow\quad & " if cell.arrow else "&& ") * equivalences
        rows.append(f"  {arrow}{cell.left} &{cell.right}" + (rf" &\quad& \text{{{label}}}" if label else ""))
    return [row + r" \\" for row in rows[:-1]] + rows[-1:]


def _lines(block: Block, typesetter: Typesetter) -> list[str]:
    if isinstance(block, Paragraph):
        words = typesetter.latex(block.words) + r" \hfill\rule{1ex}{1ex}" * block.ends_proof
        if not block.heading:
            return _wrapped(words)
        heading = (
            rf"\textbf{{{block.heading}}} ({typesetter.latex((block.aside,))})."
            if block.aside
            else rf"\textbf{{{block.heading}.}}"
        )
        return ["", rf"\medskip\noindent{heading}", *_wrapped(words)]
    if isinstance(block, Display):
        return _display(block, typesetter)
    return _table(block, typesetter) if isinstance(block, Values) else _aligned(block, typesetter)


def _display(block: Display, typesetter: Typesetter) -> list[str]:
    formula = typesetter.latex_math(block.formula) + block.punctuation
    widths = [typeset_width(side, typesetter) + 2 for side in block.formula.args]
    if sum(widths) <= _LINE:
        return [rf"\[ {formula} \]"]
    if max(widths) > _LINE - 4:
        return [rf"\[ {_SHRINK}{{$\displaystyle {formula}$}} \]"]
    left = typesetter.latex_math(block.formula.args[0])
    return [r"\begin{alignat*}{1}", rf"  &{left} \\", rf"  &\quad{formula.removeprefix(left)}", r"\end{alignat*}"]


def _aligned(block: Chain | Equivalences, typesetter: Typesetter) -> list[str]:
    cells = cells_of(block, latex_medium(typesetter, _LINE - _NUMBER))
    spare = _LINE - _NUMBER - display_width(cells)
    beside = _LETTER * max(len(typesetter.text(row.reason)) for row in block.rows) <= spare
    labels = [
        f"{cell.row.number} {typesetter.latex(cell.row.reason) if beside else ''}".strip() if cell.row else ""
        for cell in cells
    ]
    equivalences = isinstance(block, Equivalences)
    rows, columns = aligned_rows(cells, labels, equivalences), 2 + equivalences
    if spare >= 0:
        lines = [rf"\begin{{alignat*}}{{{columns}}}", *rows, r"\end{alignat*}"]
    else:
        lines = [rf"\[ {_SHRINK}{{$\begin{{alignedat}}{{{columns}}}", *rows, r"\end{alignedat}$} \]"]
    for row in block.rows:
        if row.number and (row.remark or not beside):
            lines += _wrapped(f"{row.number}~{typesetter.latex(explained(row.reason, row.remark))}")
    return lines


def _table(block: Values, typesetter: Typesetter) -> list[str]:
    rows = [" & ".join(map(typesetter.latex, row)) + r" \\" for row in block.rows]
    head = " & ".join(map(latex_text, block.headers)) + r" \\ \hline"
    table = [rf"\begin{{tabular}}{{{'l' * len(block.headers)}}}", head, *rows, r"\end{tabular}"]
    widths = [max(len(typesetter.text(cell)) for cell in column) for column in zip(*block.rows, strict=True)]
    if sum(max(width, len(header)) + 3 for width, header in zip(widths, block.headers, strict=True)) > _LINE - 6:
        table = [_SHRINK + "{%", *table, "}"]
    return [r"\[", *table, r"\]"]


def _wrapped(latex: str) -> list[str]:
    """Source lines of a readable length, never broken inside a formula."""
    parts = latex.replace(r"\$", "\1").split("$")
    parts[1::2] = [part.replace(" ", "\0") for part in parts[1::2]]
    lines = textwrap.wrap("$".join(parts), 100, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ").replace("\1", r"\$") for line in lines]
