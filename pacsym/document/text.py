"""A page as text for the terminal."""

import textwrap

from pacsym.document.aligned import cells_of, text_medium
from pacsym.document.blocks import Block, Chain, Display, Equivalences, Page, Paragraph, Values, explained
from pacsym.document.words import Typesetter, Words
from pacsym.notation.escaping import terminal_text

_WIDTH = 80
_MARGIN = " " * 9
_INDENT = _MARGIN + "  "
_UNBREAKABLE = "\0"


def page_text(page: Page) -> str:
    parts = [terminal_text(page.title)]
    for block in page.blocks:
        parts.append("\n".join(line.rstrip() for line in _lines(block, page)))
    return "\n\n".join(parts)


def _lines(block: Block, page: Page) -> list[str]:
    typesetter = page.typesetter
    if isinstance(block, Paragraph):
        aside = (f"({block.aside}) ",) if block.aside not in ("", page.title) else ()
        return _wrapped(
            aside + block.words + (" ∎",) * block.ends_proof, typesetter, block.heading.ljust(len(_MARGIN)), _MARGIN
        )
    if isinstance(block, Display):
        return [_INDENT + typesetter.text_math(block.formula)]
    return _table(block, typesetter) if isinstance(block, Values) else _aligned(block, typesetter)


def _wrapped(words: Words, typesetter: Typesetter, first: str, rest: str) -> list[str]:
    text = typesetter.text(words, space=_UNBREAKABLE)
    lines = textwrap.wrap(
        text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_long_words=False, break_on_hyphens=False
    )
    return [line.replace(_UNBREAKABLE, " ") for line in lines]


def _aligned(block: Chain | Equivalences, typesetter: Typesetter) -> list[str]:
    room = _WIDTH - len(_INDENT) - len("  (viii)")
    cells = cells_of(block, text_medium(typesetter, room))
    left = max(len(cell.left) for cell in cells)
    arrows = any(cell.arrow for cell in cells)
    formulas = [
        ("⇔ " if cell.arrow else "  ") * arrows + (cell.left.rjust(left) + " " if left else "") + cell.right
        for cell in cells
    ]
    width = max(map(len, formulas))
    numbers = max(len(row.number) for row in block.rows)
    longest = max(len(typesetter.text(row.reason)) for row in block.rows)
    beside = len(_INDENT) + width + numbers + 3 + longest <= _WIDTH
    lines = []
    for formula, cell in zip(formulas, cells, strict=True):
        row = cell.row
        label = f"{row.number.ljust(numbers)} {typesetter.text(row.reason) if beside else ''}" if row else ""
        lines.append(f"{_INDENT}{formula.ljust(width)}  {label}")
    notes = [row for row in block.rows if row.number and (row.remark or not beside)]
    lines += [""] * bool(notes)
    for row in notes:
        first = f"{_MARGIN}{row.number.ljust(numbers)} "
        lines += _wrapped(explained(row.reason, row.remark), typesetter, first, " " * len(first))
    return lines


def _table(block: Values, typesetter: Typesetter) -> list[str]:
    rows = [block.headers, *[tuple(map(typesetter.text, row)) for row in block.rows]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [_INDENT + "   ".join(map(str.ljust, row, widths)) for row in rows]
