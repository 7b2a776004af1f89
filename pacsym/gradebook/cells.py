"""What a cell holds: whether it looks like an answer, and the answer without what a course platform added to it."""

import html
import re
import unicodedata

_LETTER = re.compile(r"[εδ]|(?<![a-z])(?:eps|epsilon|varepsilon|delta|ln|log|frac|sqrt)(?![a-z])")
_OPERATOR = re.compile(r"[/\\(^*=<>≥≤÷×·]")
_BOUND_ON_M = re.compile(r"\s*\$*[mn]\s*(?:[>=≥]|\\ge)")
_WORD = re.compile(r"(?<![\\\w])(?!(?:eps|epsilon|delta|log|exp|sqrt|ceil|max|min|math)\b)[^\W\d_εδ]{3,}")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?%?")
_LONGEST_GLANCE = 400

# Only real tags, so that the middle of `a<b and c>d` is left alone.
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"]*"|'[^']*'))*\s*/?"""
_IMAGE = re.compile(rf"<img{_ATTRIBUTES}>")
_BLOCK = re.compile(rf"</?(?:p|div|br|pre){_ATTRIBUTES}>")
_INLINE = re.compile(rf"</?(?:span|strong|em|b|i|u|code){_ATTRIBUTES}>")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[\da-fA-F]{1,6});")
_SCRIPTS = {"<sup>": "^{", "</sup>": "}", "<sub>": "_{", "</sub>": "}"}


def folded(text: str) -> str:
    """Text as it is compared: without case, odd spaces or the differences between forms of a letter."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text.strip()))


def mentions_mathematics(text: str) -> bool:
    """A quick guess that serves only to find the column. The reader has the last word on every answer."""
    text = folded(without_markup(text[: 10 * _LONGEST_GLANCE])[:_LONGEST_GLANCE])
    return bool(_OPERATOR.search(text) and (_LETTER.search(text) or _BOUND_ON_M.match(text)) and "://" not in text)


def is_formula(text: str) -> bool:
    """Mathematics with no sentence around it: an answer, not a question used as a heading."""
    return mentions_mathematics(text) and not _WORD.search(folded(without_markup(text)[:_LONGEST_GLANCE]))


def without_moodle_marks(text: str) -> str:
    """Moodle writes `-` for no answer, and puts an apostrophe before what a spreadsheet would run."""
    text = re.sub(r"^'(?=\s*[-=+@])", "", text)
    return "" if text.strip() in ("-", "–", "—") else text


def without_markup(text: str) -> str:
    """The text of a rich-text answer. Canvas saves a typeset formula as an image that carries its LaTeX."""
    if "<" in text:
        text = _INLINE.sub("", _BLOCK.sub(" ", _IMAGE.sub(_image_source, text)))
        for tag, script in _SCRIPTS.items():
            text = text.replace(tag, script)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def answer_in(text: str) -> str:
    """What goes to the checker. It is empty for a blank answer."""
    text = without_markup(without_moodle_marks(text)).strip().strip("\u200b\ufeff").strip()
    return re.sub(r"^=\s*(?=[^\s=<>])", "", text)  # Excel makes `-4/eps…` into `=-4/eps…`


def _image_source(image: re.Match[str]) -> str:
    source = re.search(r'data-equation-content="([^"]*)"', image[0])
    return f" {source[1]} " if source else image[0]
