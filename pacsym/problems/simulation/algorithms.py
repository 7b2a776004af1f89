"""The learners. Each returns the smallest concept of its class that holds the positive examples.

Without `labels`, every example is positive.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from pacsym.errors import InputError
from pacsym.problems.simulation.concepts import Array, Box, Disc, Monomial, Threshold, as_points
from pacsym.problems.simulation.languages import Factors, LocalLanguage


def tightest_box(points: ArrayLike, labels: ArrayLike | None = None) -> Box:
    """The tightest interval, rectangle or box, according to the points' dimension."""
    return Box.around(*_examples(points, labels))


def tightest_threshold(points: ArrayLike, labels: ArrayLike | None = None) -> Box:
    """The half-line that ends at the largest positive example."""
    points, labels = _examples(points, labels)
    return Threshold.around(as_points(points, 1), labels)


def tightest_circle(points: ArrayLike, labels: ArrayLike | None = None) -> Disc:
    """The smallest disc about the origin."""
    points, labels = _examples(points, labels)
    return Disc(np.square(as_points(points, 2)).sum(axis=-1).max(where=labels, initial=-1))


def eliminate(points: ArrayLike, labels: ArrayLike | None = None) -> Monomial:
    """Start with all 2n literals, and drop each that a positive example contradicts."""
    points, labels = _examples(points, labels)
    if not np.isin(points, (0, 1)).all():
        raise InputError("the examples of a monomial are rows of 0s and 1s")
    return Monomial.around(points.astype(bool), labels)


def learn_strictly_local(
    words: Sequence[str], labels: ArrayLike | None = None, *, alphabet: str, width: int = 2
) -> LocalLanguage:
    """Elimination over the factors of the words."""
    if isinstance(words, str):
        raise InputError(f"give a list of words, such as [{words!r}]")
    factors = Factors(alphabet, width)
    return LocalLanguage(factors, eliminate(factors.of(words), labels))


def _examples(points: ArrayLike, labels: ArrayLike | None) -> tuple[Array, Array]:
    try:
        rows = np.asarray(points, dtype=float)
    except (TypeError, ValueError):
        raise InputError("the examples must be numbers, or rows of numbers of one length") from None
    if rows.ndim not in (1, 2) or not np.isfinite(rows).all():
        raise InputError("the examples must be a list of points with finite coordinates")
    marks = np.ones(len(rows), dtype=bool) if labels is None else np.asarray(labels)
    if marks.shape != (len(rows),) or not np.isin(marks, (-1, 0, 1)).all():
        raise InputError(f"{len(rows)} examples need {len(rows)} labels, each true or false, 1 or 0, or ±1")
    return rows if rows.ndim == 2 else rows[:, None], marks > 0
