"""Terms and sentences as HTML with MathML in it. This is the one place where text is marked as safe."""

import re
from collections.abc import Mapping
from html import escape

from markupsafe import Markup

from pacsym.document.words import Sign, Words
from pacsym.notation.print.layout import RELATION_SIGNS, Layout
from pacsym.notation.print.styles import MathML
from pacsym.terms import EPS, Node, Relation

_TOKEN = re.compile(r"(?P<mn>\d+(?:\.\d+)?)|(?P<mi>[^\W\d_ᵢₕ]+)|(?P<script>[ᵢₕ*])|(?P<mo>\S)")
_LETTER = re.compile(r"[εδ]|\b[mnkd](?=[εδ]| [=≥≤])")
_LONGEST_WORD = 22
_SCRIPTS = {"ᵢ": "<msub>{}<mi>i</mi></msub>", "ₕ": "<msub>{}<mi>h</mi></msub>", "*": "<msup>{}<mo>∗</mo></msup>"}
_SPECIAL = {
    "Σ": '<mo largeop="false" movablelimits="true">∑</mo>',
    "⋃": '<mo largeop="false">⋃</mo>',
    "P": "<mi>Pr</mi>",
    "êrr": '<mover accent="true"><mi>err</mi><mo>^</mo></mover>',
    "whole": "<mtext>\u00a0whole</mtext>",
    **{fence: f'<mo stretchy="false" lspace="0" rspace="0">{fence}</mo>' for fence in "()[]|/"},
}


class Setter:
    """Sets mathematics, showing the chosen subtrees by their signs."""

    def __init__(self, signs: Mapping[Node, Sign] | None = None) -> None:
        self._names = {node: _sign(sign) for node, sign in (signs or {}).items()}

    def display(self, node: Node, lead: str = "", end: str = "") -> Markup:
        """With stacked fractions. `lead` is a relation sign to go before it, and `end` punctuation to go after."""
        before = f"<mrow></mrow><mo form='infix'>{escape(lead)}</mo>" * bool(lead)
        after = f"<mtext>{escape(end)}</mtext>" * bool(end)
        return Markup(f'<math displaystyle="true">{before}<mrow>{self._marks(node, False)}</mrow>{after}</math>')

    def continued(self, relation: Relation) -> Markup:
        """A relation without its left side."""
        return self.display(relation.right, lead=RELATION_SIGNS[type(relation)])

    def inline(self, piece: Node | Sign) -> Markup:
        return Markup(f"<math>{_sign(piece) if isinstance(piece, Sign) else self._marks(piece, True)}</math>")

    def words(self, words: Words) -> Markup:
        return Markup().join(prose(piece) if isinstance(piece, str) else self.inline(piece) for piece in words)

    def _marks(self, node: Node, inline: bool) -> str:
        return Layout(MathML(), EPS, self._names).box(node, inline).marks


def prose(text: str) -> Markup:
    """Plain words, with ε, δ and the m of “m = 37” set as they are in the formulas around them."""

    def word(match: re.Match[str]) -> str:
        marks = _LETTER.sub(r"<math><mi>\g<0></mi></math>", escape(match[0]))
        # A browser would break the line on either side of each letter.
        return f'<span class="whole">{marks}</span>' if "<" in marks and len(match[0]) <= _LONGEST_WORD else marks

    return Markup(re.sub(r"\S+(?: [=≥≤] \S+)?", word, text))


def _sign(sign: Sign) -> str:
    """From its text, which is a few letters, numbers and operators."""
    if sign.latex.startswith(r"\text{"):
        return f"<mtext>{escape(sign.text)}</mtext>"
    marks: list[str] = []
    for token in _TOKEN.finditer(sign.text):
        if token.lastgroup != "script":
            marks.append(_SPECIAL.get(token[0]) or f"<{token.lastgroup}>{escape(token[0])}</{token.lastgroup}>")
        elif marks:
            marks.append(_SCRIPTS[token[0]].format(marks.pop()))
    return f"<mrow>{''.join(marks)}</mrow>"
