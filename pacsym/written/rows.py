"""A document as rows: the rows of each display, each inline formula, and each plain line that may hold mathematics."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pacsym.notation.read.vocabulary import SIGNS, WORDS
from pacsym.written.markup import Passage, blank, passages

_COMPARISONS = sorted((sign for sign, (kind, _) in SIGNS.items() if kind in ("RELATION", "ARROW")), key=len)
HAS_COMPARISON = re.compile("|".join(re.escape(sign) + r"(?![A-Za-z])" * sign[-1].isalpha() for sign in _COMPARISONS))
_NESTED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_SCAFFOLD = re.compile(
    rf"\\begin\{{(?:array|alignat\*?|alignedat|IEEEeqnarray\*?)\}}(?:\[\w\])?{_NESTED}|\\(?:begin|end)\{{[\w*]+\}}(?:\[[tbc]\])?"
    rf"|\\(?:tag\*?|label|eqref|ref|footnote)\s*{_NESTED}|\\(?:hline|MoveEqLeft|lefteqn|noindent|par)\b"
)
_ROW_END = re.compile(rf"\\\\\*?(?:\[\s*-?[\d.]+\s*[a-z]{{2}}\s*\])?|\\(?:short)?intertext\s*{_NESTED}|\\cr\b")
_TEXT = re.compile(rf"(?<![_^])(?<![_^]\{{)\\(?:text(?:rm|it|bf|normal|up|sf)?|mbox|emph)\s*({_NESTED})")
_BOX = re.compile(r"\\boxed\s*\{|\\.|[{}]")
_LABEL = re.compile(
    r"\s*(?:\\item\b(?:\[[^\]]*\])?|[•*] |\d{1,3}[.)] |\(\d{1,3}\) |\(?[a-h]\) |\([ivx]+\) |#+ |[Ss]tep \d+[:.)] )"
)
_MAY_BEAR_ON_A_STEP = re.compile(r"^\s*[-+−]|⊆|⊂|\\subset|∈|\\in\b|\biff\b")
_LABELLED_ARROW = re.compile(rf"\\x(Rightarrow|Leftarrow|Leftrightarrow|rightarrow)(?:\[[^\]]*\])?{_NESTED}")
_SPACE_OR_THEREFORE = re.compile(r"(\\\\)|\\ |∴|\\therefore")  # like "so", ∴ is no arrow
_BULLETS = ("- ", "+ ", "> ")


@dataclass(frozen=True)
class Row:
    text: str  # as long as its source, so that an index into it gives a place in the document
    start: int
    kind: Literal["display", "inline", "plain"]
    block: int  # the rows of one display, or of one run of plain lines, share this


def rows(text: str) -> Iterator[Row]:
    for block, passage in enumerate(passages(text)):
        if passage.start == passage.end:
            continue
        if passage.kind == "prose":
            yield from _plain_lines(text, passage, block)
            continue
        before = text[max(0, passage.start - 40) : passage.start].rpartition("\n")[2]
        after = text[passage.end : passage.end + 40].partition("\n")[0]
        is_alone = not re.search(r"[A-Za-z]{2}", before.replace(r"\item", "") + after)
        kind: Literal["display", "inline"] = "display" if passage.kind == "display" or is_alone else "inline"
        for start, row in _split(_unboxed(text[passage.start : passage.end]), passage.start):
            lines = [line for line in row.split("\n") if line.strip()]
            is_list = len(lines) > 1 and all(_is_whole_statement(line) for line in lines)
            for part in re.finditer(r"[^\n]+" if is_list else r"(?s).+", row):
                yield Row(_with_words(part[0]), start + part.start(), kind, block)


def _split(text: str, offset: int) -> Iterator[tuple[int, str]]:
    text = _SCAFFOLD.sub(lambda match: blank(match[0]), text)
    text = _LABELLED_ARROW.sub(lambda arrow: f"\\{arrow[1]}".ljust(len(arrow[0])), text)
    text = _SPACE_OR_THEREFORE.sub(lambda mark: mark[1] or (" " if mark[0] == "\\ " else ";").ljust(len(mark[0])), text)
    position = 0
    for end in _ROW_END.finditer(text):
        yield offset + position, text[position : end.start()]
        position = end.end()
    yield offset + position, text[position:]


def _is_whole_statement(line: str) -> bool:
    """Lines of one display with no \\\\ between them are one formula, unless each has two sides of its own."""
    sign = HAS_COMPARISON.search(line)
    return sign is not None and bool(line[: sign.start()].strip(" &")) and not re.match(r"\s*(\+|\\cdot)", line)


def _unboxed(text: str) -> str:
    """Without the braces of \\boxed, which would hide the signs inside them."""
    if r"\boxed" not in text:
        return text
    characters, opened = list(text), []
    for mark in _BOX.finditer(text):
        if mark[0].endswith("{") and mark[0] != r"\{":
            opened.append(mark)
        elif mark[0] == "}" and opened:
            box = opened.pop()
            if box[0] != "{" and HAS_COMPARISON.search(text, box.end(), min(mark.start(), box.end() + 2000)):
                characters[box.end() - 1] = characters[mark.start()] = " "
    return "".join(characters)


def _with_words(row: str) -> str:
    """\\text{by the union bound} as plain words. \\text{err}(h) and \\text{ln} stay mathematics."""

    def words(match: re.Match[str]) -> str:
        inner = match[1][1:-1]
        is_applied = inner.isalpha() and re.match(r"[(\[_]|\\left|\\big", row[match.end() : match.end() + 5])
        if is_applied or len(inner) == 1 or WORDS.get(inner.strip(), [""])[0] in ("FUNCTION", "PROBABILITY"):
            return match[0]
        return blank(match[0][: -len(match[1]) + 1]) + inner + " "

    return _TEXT.sub(words, row)


def _plain_lines(text: str, passage: Passage, block: int) -> Iterator[Row]:
    for paragraph in re.finditer(r"(?:[^\n]*\S[^\n]*\n?)+", text[passage.start : passage.end]):
        lines = list(re.finditer(r"[^\n]+", paragraph[0]))
        comparing = [line[0].lstrip()[:2] for line in lines if HAS_COMPARISON.search(line[0])]
        # "- mε/4 ≤ …" begins with a minus sign, unless every line around it begins in the same way.
        is_bulleted = len(set(comparing)) == 1 and (len(comparing) > 1 or comparing == ["> "] * len(lines))
        for index, line in enumerate(lines):
            near = [other[0] for other in lines[index : index + 2]]
            if not (any(map(HAS_COMPARISON.search, near)) or _MAY_BEAR_ON_A_STEP.search(line[0])):
                continue
            start = passage.start + paragraph.start() + line.start()
            content = line[0]
            if start == 0 or text[start - 1] == "\n":
                content = _without_label(content, is_bulleted)
            for offset, row in _split(_unboxed(content), start):
                yield Row(_with_words(row), offset, "plain", block)


def _without_label(line: str, is_bulleted: bool) -> str:
    indent = len(line) - len(line.lstrip())
    if line[indent:].startswith(_BULLETS) and (is_bulleted or re.match(r"[-−`]|[A-Z][a-z]", line[indent + 2 :])):
        line = line[:indent] + " " + line[indent + 1 :]
    if line[indent:].startswith("| ") and line.rstrip().endswith(" |"):
        line = re.sub(r"(?<!\S)\|(?!\S)", ";", line)
    label = _LABEL.match(line)
    return blank(label[0]) + line[label.end() :] if label else line
