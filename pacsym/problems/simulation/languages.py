"""Strictly local languages, as monomials over the factors of a word."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Self

import numpy as np

from pacsym.errors import InputError, TooLarge
from pacsym.notation.escaping import markdown_text
from pacsym.problems.simulation.concepts import Array, Monomial

START, END = "⋊", "⋉"
MAX_FACTORS = 100_000


class Factors:
    """The factors of one width over an alphabet and the boundary marks. Each is a variable: "the word holds it"."""

    def __init__(self, alphabet: str, width: int) -> None:
        if not alphabet or len(set(alphabet)) < len(alphabet) or {START, END} & set(alphabet):
            raise InputError(f"an alphabet is a string of different letters, without {START} or {END}: {alphabet!r}")
        if width < 1:
            raise InputError(f"the width of a factor is at least 1, not {width}")
        if width > 20 or (len(alphabet) + 1) ** width > MAX_FACTORS:
            raise TooLarge(f"(letters + 1)^width can be at most {MAX_FACTORS:,}")
        self.alphabet, self.width = alphabet, width
        self.names = [
            START * starts + "".join(letters) + END * ends
            for starts in reversed(range(width))
            for ends in range(min(width, width - starts + 1))
            for letters in product(alphabet, repeat=width - starts - ends)
        ]
        self._index = {name: index for index, name in enumerate(self.names)}

    def of(self, words: Iterable[str]) -> Array:
        """One row of truth values for each word."""
        words = list(words)
        rows = np.zeros((len(words), len(self.names)), dtype=bool)
        for row, word in zip(rows, map(str, words), strict=True):
            if strangers := set(word) - set(self.alphabet):
                raise InputError(f"{word!r} has the letter {min(strangers)!r}, which is not in {self.alphabet!r}")
            marked = START * (self.width - 1) + word + END * (self.width - 1)
            row[[self._index[marked[at : at + self.width]] for at in range(len(marked) - self.width + 1)]] = True
        return rows

    def position(self, name: str) -> int:
        if name not in self._index:
            raise InputError(f"{name!r} is not a factor of width {self.width} over {self.alphabet!r}")
        return self._index[name]


class LocalLanguage:
    """The words that hold every required factor and no forbidden one."""

    def __init__(self, factors: Factors, monomial: Monomial) -> None:
        self.factors, self.monomial = factors, monomial

    @classmethod
    def forbidding(cls, forbidden: Iterable[str], alphabet: str, width: int = 2) -> Self:
        factors = Factors(alphabet, width)
        return cls(factors, Monomial.of(len(factors.names), [-1 - factors.position(name) for name in forbidden]))

    @property
    def required(self) -> list[str]:
        return [self.factors.names[index] for index in np.flatnonzero(self.monomial.plain)]

    @property
    def forbidden(self) -> list[str]:
        return [self.factors.names[index] for index in np.flatnonzero(self.monomial.negated)]

    def contains(self, points: Sequence[str]) -> Array:
        return self.monomial.contains(self.factors.of(points))

    def __contains__(self, word: str) -> bool:
        return bool(self.contains([word])[0])

    def __and__(self, other: Self) -> Self:
        if self.factors.names != other.factors.names:
            raise InputError("these languages differ in their alphabet or width")
        return type(self)(self.factors, self.monomial & other.monomial)

    def __repr__(self) -> str:
        return f"LocalLanguage(required={self.required}, forbidden={self.forbidden})"

    def _repr_markdown_(self) -> str:
        literals = [*self.required, *(f"¬{name}" for name in self.forbidden)]
        return r" $\wedge$ ".join(map(markdown_text, literals)) or r"$\text{true}$"
