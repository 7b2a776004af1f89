"""What a page is made of. Each output format knows how to set these few things."""

from dataclasses import dataclass
from typing import TypeAlias

from pacsym.document.words import Typesetter, Words
from pacsym.terms import Formula, Relation

_ROMAN = (("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))


@dataclass(frozen=True)
class Paragraph:
    words: Words
    heading: str = ""
    aside: str = ""  # in brackets after the heading
    ends_proof: bool = False


@dataclass(frozen=True)
class Display:
    formula: Formula
    punctuation: str = ""


@dataclass(frozen=True)
class Row:
    relation: Relation
    number: str = ""
    reason: Words = ()
    remark: Words = ()


@dataclass(frozen=True)
class Chain:
    """Each row goes on from the right side of the one before."""

    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Equivalences:
    """Each row is equivalent to the one before."""

    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Values:
    headers: tuple[str, ...]
    rows: tuple[tuple[Words, ...], ...]


Block: TypeAlias = Paragraph | Display | Chain | Equivalences | Values


@dataclass(frozen=True)
class Page:
    title: str
    blocks: tuple[Block, ...]
    typesetter: Typesetter


def step_number(number: int) -> str:
    """Roman, so that it cannot clash with the equation numbers of the notes that it is pasted into."""
    letters = ""
    for numeral, size in _ROMAN:
        count, number = divmod(number, size)
        letters += numeral * count
    return f"({letters})"


def explained(reason: Words, remark: Words) -> Words:
    """The reason as a sentence."""
    first, *rest = (*reason, *((": ", *remark) if remark else ()), ".")
    return (first[0].upper() + first[1:] if isinstance(first, str) else first, *rest)
