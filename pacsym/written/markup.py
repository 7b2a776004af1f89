"""LaTeX and Markdown around the mathematics: what is never shown, and where the formulas are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pacsym.notation.read.vocabulary import SIGNS, WORDS
from pacsym.written.macros import expand_macros

_DISPLAYS = (
    "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|dmath|IEEEeqnarray"
    "|aligned|alignedat|gathered|split|array"
)
_OPENER = re.compile(rf"\\begin\{{((?:{_DISPLAYS})\*?)\}}|\$\$?|\\.", re.DOTALL)
_CLOSERS = {"$$": "$$", "$": "$", r"\[": r"\]", r"\(": r"\)"}
_HIDDEN = re.compile(
    r"<!--|\\iffalse\b|\\begin\{(verbatim|comment|lstlisting|minted|tikzpicture|algorithmic|cases)\*?\}"
)
_FENCE = re.compile(r"\s*(?:```+|~~~+)\s*\{?(\w*)\}?\s*")
_SHOWN_LANGUAGES = ("", "text", "txt", "latex", "tex", "math", "markdown", "md")
_COMMENT = re.compile(r"(?<!\\)((?:\\\\)*)%.*")
_COMMENT_NOT_PERCENT = re.compile(r"(?<![\\\d])(?<!\d )((?:\\\\)*)%.*|(?<=\d )%(?= ).*(?<=\S)")
_EMPHASIS = re.compile(r"(?<![\w)*])\*\*(?=\S)([^\n]{1,300}?)(?<=\S)\*\*(?![\w(])")
_SETTING = re.compile(r"\\([A-Za-z]+) *= *-?[\d.]+ *(?:em|ex|pt|cm|mm|in)?")  # such as \tolerance=9999
_NO_MATHEMATICS = re.compile(r"https?://\S+|^ *[-=_*]{3,} *$| // .*", re.MULTILINE)  # an address, a rule, a comment
_SIZE_IN_WORDS = re.compile(  # "so 351 examples suffice"
    r"\b((?:so|thus|hence|therefore|i\.e\.),? )\$?(\d+)\$?"
    r"(?= (?:examples|samples) (?:suffice|are enough|are sufficient))",
    re.IGNORECASE,
)
_SPACES = re.compile(r"[^\S\n\t]|[\u200b\ufeff]")


@dataclass(frozen=True)
class Passage:
    kind: Literal["display", "inline", "prose"]
    start: int
    end: int


def shown_text(source: str) -> str:
    """The text with macros expanded, and with comments, code and the preamble blanked. No line moves."""
    text = _SPACES.sub(" ", source)
    is_document = bool(re.search(r"^ *\\(documentclass|begin\{document\})", text, re.MULTILINE))
    text = (_COMMENT if is_document else _COMMENT_NOT_PERCENT).sub(lambda comment: comment[1] or "", text)
    text = expand_macros(_without_hidden(_without_code(text)))
    preamble, begin, body = text.partition(r"\begin{document}")
    text = blank(preamble + begin) + body if begin else text
    text = _NO_MATHEMATICS.sub("", text)
    text = _SIZE_IN_WORDS.sub(r"\1$m_H = \2$", text.replace("if and only if", "iff"))
    text = _SETTING.sub(lambda setting: setting[0] if _is_mathematics(setting[1]) else " ", text)
    return _EMPHASIS.sub(r"\1", text.partition(r"\end{document}")[0])


def _is_mathematics(command: str) -> bool:
    return command in WORDS or "\\" + command in SIGNS or len(command) < 3 or command == "ell"


def blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def passages(text: str) -> Iterator[Passage]:
    position = prose_start = 0
    unclosed: set[str] = set()
    while opener := _OPENER.search(text, position):
        position = opener.end()
        closer = rf"\end{{{opener[1]}}}" if opener[1] else _CLOSERS.get(opener[0])
        if closer is None:
            continue
        end = -1 if closer in unclosed else _closing(text, position, closer)
        if end < 0:
            unclosed.add(closer)
        is_inline = closer in ("$", r"\)")
        if end < 0 or (is_inline and re.search(r"\n[ \t]*\n", text[position:end])):
            continue  # a price, or a slip: what follows is read as plain lines
        yield Passage("prose", prose_start, opener.start())
        yield Passage("inline" if is_inline else "display", opener.start() if opener[1] else position, end)
        position = prose_start = end + len(closer)
    yield Passage("prose", prose_start, len(text))


def _closing(text: str, position: int, closer: str) -> int:
    end = text.find(closer, position)
    while end > 0 and text[end - 1] == "\\" and text[end - 2] != "\\":
        end = text.find(closer, end + 1)
    return end


def _without_code(text: str) -> str:
    lines = []
    language: str | None = None
    for line in text.split("\n"):
        if fence := _FENCE.fullmatch(line[:200]):
            closed = language
            language = fence[1].lower() if closed is None else None
            line = "$$" if "math" in (closed, language) else ""
        lines.append(line if language is None or language in _SHOWN_LANGUAGES else "")
    return "\n".join(lines)


def _without_hidden(text: str) -> str:
    pieces, position = [], 0
    while opener := _HIDDEN.search(text, position):
        closer = {"<!--": "-->", r"\iffalse": r"\fi"}.get(opener[0], opener[0].replace("begin", "end"))
        found = text.find(closer, opener.end())
        if found < 0:
            break
        stand_in = "…" if opener[1] == "cases" else ""  # the side is not missing, but it is no number
        pieces += [text[position : opener.start()], stand_in, "\n" * text.count("\n", opener.start(), found)]
        position = found + len(closer)
    return "".join(pieces) + text[position:]
