"""The target and the distribution that a built-in learner is run on."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from string import ascii_lowercase
from typing import Any

import numpy as np

from pacsym.errors import InputError, TooLarge
from pacsym.numeric.evaluate import exact_value
from pacsym.problems import hard
from pacsym.problems.problem import Problem
from pacsym.problems.simulation.concepts import Box, Disc, Monomial, Threshold
from pacsym.problems.simulation.distributions import Coins, Cross, Finite, Product, Radial
from pacsym.problems.simulation.languages import END, START, LocalLanguage
from pacsym.problems.simulation.runs import CountedRuns, CrossRuns, DrawnRuns, Runs
from pacsym.terms import Term

DISTRIBUTIONS = ("uniform", "skewed", "atoms", "worst")
MAX_SIZE = 1000  # dimensions, variables or factors
_MAX_DRAWN = 40
_MAX_WORDS = 2000
_HEAVY_POINTS = 32

_ON_AXES = {
    "uniform": "uniform on [0, 1]",
    "skewed": "of density 2x on [0, 1]",
    "atoms": "half uniform on [0, 1] and half on the atoms 0, 1/8, …, 7/8",
}
_WORD_WEIGHTS: dict[str, tuple[Callable[[int, str], Fraction], str]] = {
    "uniform": (lambda rank, word: Fraction(1), "evenly"),
    "skewed": (lambda rank, word: Fraction(1, 3 ** len(word)), "with each letter making a word a third as likely"),
    "atoms": (lambda rank, word: Fraction(1, rank), "on the shortest few, with masses that fall as 1, 1/2, 1/3, …"),
}


@dataclass(frozen=True)
class Setting:
    target: Any
    distribution: Any
    runs: Runs
    sentence: str  # a phrase that can follow "With"

    @property
    def why_not_drawable(self) -> str | None:
        target = self.target.monomial if isinstance(self.target, LocalLanguage) else self.target
        if isinstance(target, Box) and target.dimension > 2:
            return "a sample can be drawn in one or two dimensions only"
        if isinstance(target, Monomial) and len(target.plain) > _MAX_DRAWN:
            return f"a sample can be drawn for at most {_MAX_DRAWN} variables or factors"
        return None


def can_run(problem: Problem) -> bool:
    return problem.runs is not None or _is_local(problem)


def require_runnable(problem: Problem) -> None:
    if not can_run(problem):
        raise InputError(
            f"{problem.name} has no learner that pacsym can run. These built-in problems do: "
            "threshold, interval, circle, rectangle, box, monomial, strictly-local"
        )


def choose_setting(problem: Problem, name: str, eps: Fraction, m: int) -> Setting:
    """Only `worst` depends on ε and m."""
    if name not in DISTRIBUTIONS:
        raise InputError(f"there is no distribution {name!r}: choose from {', '.join(DISTRIBUTIONS)}")
    require_runnable(problem)
    if _is_local(problem):
        return _words(problem, name)
    assert problem.runs
    kind, size = problem.runs.kind, _size(problem.runs.size, "d" if problem.runs.kind == "box" else "n")
    hardest = hard.hardest(kind, size, eps, m) if name == "worst" else None
    if isinstance(hardest, hard.Cross) and size == 1:
        return Setting(Box(0, 1), Product(1), DrawnRuns(Box(0, 1), Product(1)), hardest.sentence)
    if isinstance(hardest, hard.Cross):
        cross, reach = Cross(size, hardest.arms), np.full(size, Cross.LENGTH)
        return Setting(Box(Cross.CENTRE - reach, Cross.CENTRE + reach), cross, CrossRuns(cross), hardest.sentence)
    if isinstance(hardest, hard.LightPoints):
        return _light_points(hardest)
    if kind == "box":
        return _box(size, name)
    return _monomial(size, name) if kind == "elimination" else _one_sided(kind, name, hardest)


def _is_local(problem: Problem) -> bool:
    return problem.builtin and problem.name == "strictly-local"


def _size(term: Term | None, name: str) -> int:
    assert term is not None
    value = exact_value(term, {})
    if value is None or value > MAX_SIZE:
        raise TooLarge(f"to run the learner, {name} can be at most {MAX_SIZE:,}")
    return int(value)


def _box(dimension: int, name: str) -> Setting:
    # The margin narrows as the dimension grows, or the target would weigh less than ε and no run could fail.
    margin = Fraction(3, 16 << (dimension - 1).bit_length())
    margins = [margin, 2 * margin] if dimension == 2 else [margin] * dimension
    target, distribution = Box(np.array(margins, float), 1 - np.array(margins, float)), Product(dimension, name)
    sides = " × ".join(f"[{one}, {1 - one}]" for one in dict.fromkeys(margins)) + f"^{dimension}" * (dimension > 2)
    sentence = f"the target {sides}, and {'coordinates' if dimension > 1 else 'examples'} {_ON_AXES[name]}"
    return Setting(target, distribution, DrawnRuns(target, distribution), sentence)


def _one_sided(kind: str, name: str, hardest: hard.HardDistribution | None) -> Setting:
    """The tightest circle is the tightest threshold on the squared radius, so a run draws no angles."""
    end, shape = (Fraction(1), "uniform") if hardest else (Fraction(11, 16), name)
    line, threshold = Product(1, shape), Threshold(-np.inf, float(end))
    runs = DrawnRuns(threshold, line)
    if kind == "threshold":
        sentence = f"the target x ≤ {end}, and examples {_ON_AXES[shape]}"
        return Setting(threshold, line, runs, hardest.sentence if hardest else sentence)
    sentence = f"the target r² ≤ {end}, and r² {_ON_AXES[shape]}"
    return Setting(Disc(float(end)), Radial(shape), runs, hardest.sentence if hardest else sentence)


def _monomial(n: int, name: str) -> Setting:
    target, written = (Monomial.of(n, [1, -2]), "x₁ ∧ ¬x₂") if n > 2 else (Monomial.of(n, [1]), "x₁")
    if name == "atoms":
        # Every other point is made positive, since few random points would be.
        points = np.random.default_rng(0).random((_HEAVY_POINTS, n)) < 0.5 ** (1 / n)
        points[::2] = (points[::2] | target.plain) & ~target.negated
        heavy = Finite(points, _normalised([Fraction(1, rank) for rank in range(1, _HEAVY_POINTS + 1)]))
        sentence = f"the target {written}, and {_HEAVY_POINTS} fixed points whose masses fall as 1, 1/2, 1/3, …"
        return Setting(target, heavy, CountedRuns(target, heavy), sentence)
    uniform = name == "uniform"
    coins = Coins([Fraction(1, 2 if uniform else 1 + i * i) for i in range(1, n + 1)])
    chance = "1/2" if uniform else "1/(1 + i²)"
    sentence = f"the target {written}, and independent variables, xᵢ true with probability {chance}"
    return Setting(target, coins, DrawnRuns(target, coins), sentence)


def _light_points(hardest: hard.LightPoints) -> Setting:
    points = ~np.eye(hardest.lights + 1, hardest.variables, k=-1, dtype=bool)
    distribution = Finite(points, [1 - hardest.lights * hardest.mass, *[hardest.mass] * hardest.lights])
    target = Monomial.of(hardest.variables)
    return Setting(target, distribution, CountedRuns(target, distribution), hardest.sentence)


def _words(problem: Problem, name: str) -> Setting:
    if name == "worst":
        raise InputError("no hard distribution is known for strictly-local: choose uniform, skewed or atoms")
    given = {parameter.variable.name: parameter.value for parameter in problem.parameters}
    letters, width = _size(given["letters"], "letters"), _size(given["width"], "width")
    if letters > len(ascii_lowercase) or (letters + 1) ** width > MAX_SIZE:
        raise TooLarge(f"to run the learner, letters can be at most 26 and (letters + 1)^width at most {MAX_SIZE:,}")
    alphabet = ascii_lowercase[:letters]
    baba = (letters, width) == (2, 2)
    forbidden = [f"{START}a", "aa", "bb", f"b{END}", START + END] if baba else ["a" * width]
    target = LocalLanguage.forbidding(forbidden, alphabet, width)
    longest = max(length for length in range(1, 11) if letters**length <= _MAX_WORDS // 2 or length <= width)
    words = ["".join(word) for length in range(longest + 1) for word in product(alphabet, repeat=length)]
    positive = target.contains(words)
    halves = [[word for word, label in zip(words, positive, strict=True) if label == kind] for kind in (True, False)]
    if name == "atoms":
        halves = [half[: _HEAVY_POINTS // 2] for half in halves]
    weight, spread = _WORD_WEIGHTS[name]
    words = halves[0] + halves[1]
    masses = [
        mass / 2 for half in halves for mass in _normalised([weight(rank, word) for rank, word in enumerate(half, 1)])
    ]
    runs = CountedRuns(target.monomial, Finite(target.factors.of(words), masses))
    sentence = (
        f"the target that forbids {', '.join(forbidden)}, and half the mass on its words of length up to {longest} "
        f"and half on others, {spread}"
    )
    return Setting(target, Finite(words, masses), runs, sentence)


def _normalised(weights: list[Fraction]) -> list[Fraction]:
    total = sum(weights)
    return [weight / total for weight in weights]
