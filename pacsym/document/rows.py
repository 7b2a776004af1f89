"""The layout that verdicts share on a terminal: a label, and beside it a wrapped paragraph."""

import textwrap
from collections.abc import Iterable

from pacsym.notation.escaping import terminal_text

_INDENT = 10
_WIDTH = 110


def labelled(rows: Iterable[tuple[str, str]]) -> str:
    lines = []
    for label, words in rows:
        text = terminal_text(words)
        unbroken = label in ("Read as", "Theorem", "Premise", "Run")  # formulas and commands are there to be copied
        wrapped = (
            [text]
            if unbroken
            else textwrap.wrap(text, _WIDTH - _INDENT, break_long_words=False, break_on_hyphens=False)
        )
        lines += [f"{label if place == 0 else '':{_INDENT}}{line}" for place, line in enumerate(wrapped)]
    return "\n".join(lines)
