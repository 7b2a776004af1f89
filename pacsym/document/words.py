"""Sentences with mathematics in them, written once for every output format."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from string import Formatter
from typing import TypeAlias

from pacsym.notation.escaping import latex_text, markdown_text, terminal_text
from pacsym.notation.print.layout import Layout, Style
from pacsym.notation.print.styles import Latex, Text
from pacsym.terms import EPS, Node

_LONGEST_WORD = 24  # a longer one, such as an address, may be broken across lines


@dataclass(frozen=True)
class Sign:
    """Mathematics that is not a term of ours, such as err(h)."""

    text: str
    latex: str


# A str is always plain words, whoever wrote it, and every format escapes it.
Words: TypeAlias = tuple[str | Node | Sign, ...]


def say(template: str, **fields: str | Node | Sign | Words) -> Words:
    """`template` with each {field} filled in. The template is ours; a user's words come in as fields."""
    pieces: list[str | Node | Sign] = []
    for literal, name, _, _ in Formatter().parse(template):
        field = fields[name] if name else ()
        pieces += [literal, *(field if isinstance(field, tuple) else [field])]
    return tuple(piece for piece in pieces if piece != "")


def joined(parts: Iterable[Words], between: str = " ", last: str | None = None) -> Words:
    kept = [part for part in parts if part]
    pieces: list[str | Node | Sign] = []
    for position, part in enumerate(kept):
        if position:
            pieces.append(last if last and position == len(kept) - 1 else between)
        pieces += part
    return tuple(pieces)


class Typesetter:
    """Prints terms and sentences, showing the chosen subtrees by their signs."""

    def __init__(self, signs: Mapping[Node, Sign] | None = None) -> None:
        self.signs = signs or {}
        self._text_names = {node: sign.text for node, sign in self.signs.items()}
        self._latex_names = {node: sign.latex for node, sign in self.signs.items()}

    def text_math(self, node: Node | Sign) -> str:
        return node.text if isinstance(node, Sign) else _marks(Text(), node, self._text_names, inline=False)

    def latex_math(self, node: Node | Sign, inline: bool = False) -> str:
        return node.latex if isinstance(node, Sign) else _marks(Latex(), node, self._latex_names, inline)

    def text(self, words: Words, space: str = " ") -> str:
        """`space` stands for each space inside mathematics, so that a caller can keep formulas on one line."""
        return "".join(
            terminal_text(piece) if isinstance(piece, str) else self.text_math(piece).replace(" ", space)
            for piece in words
        )

    def latex(self, words: Words) -> str:
        return "".join(
            _breakable_words(piece)
            if isinstance(piece, str)
            else f"${_breakable_digits(self.latex_math(piece, True))}$"
            for piece in words
        )

    def markdown(self, words: Words) -> str:
        return "".join(
            _with_its_spaces(piece, markdown_text(piece))
            if isinstance(piece, str)
            else f"${self.latex_math(piece, True)}$"
            for piece in words
        )


def _marks(style: Style, node: Node, names: Mapping[Node, str], inline: bool) -> str:
    # Every derivation has ε in it, so a plain e can only be Euler's number.
    return Layout(style, EPS, names).box(node, inline).marks


def _with_its_spaces(piece: str, escaped: str) -> str:
    return " " * piece.startswith(" ") + escaped + " " * (piece.endswith(" ") and bool(escaped))


def _breakable_words(piece: str) -> str:
    def breakable(word: str) -> str:
        if len(word) <= _LONGEST_WORD and (word.isascii() or len(latex_text(word)) <= 2 * _LONGEST_WORD):
            return latex_text(word)
        return r"\allowbreak{}".join(latex_text(word[start : start + 3]) for start in range(0, len(word), 3))

    return _with_its_spaces(piece, " ".join(map(breakable, piece.split())))


def _breakable_digits(latex: str) -> str:
    return re.sub(rf"\d{{{_LONGEST_WORD}}}(?=\d)", r"\g<0>\\allowbreak ", latex)
