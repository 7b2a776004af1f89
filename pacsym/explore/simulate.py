"""Run a learner many times, and set its failure rate beside the proved bounds."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pacsym.explore.confidence import LEVEL, clopper_pearson
from pacsym.explore.inputs import (
    MAX_M,
    MAX_SEED,
    MAX_TRIALS,
    SMALLEST_SIMULATED,
    closed_problem,
    read_probability,
    read_whole,
    stated_values,
)
from pacsym.explore.lines import Line, numeric_lines
from pacsym.notation.escaping import markdown_text
from pacsym.notation.print import to_latex, to_sympy_text, to_text
from pacsym.numeric.decimals import fraction_text, number_text
from pacsym.problems.library import load_problem
from pacsym.problems.problem import Problem
from pacsym.problems.simulation.settings import choose_setting, require_runnable


@dataclass(frozen=True)
class Simulation:
    """An observation, not a proof: it speaks of one distribution, and the bounds of every one."""

    problem: Problem
    eps: Fraction
    delta: Fraction | None
    m: int
    distribution: str
    setting: str
    seed: int
    trials: int
    failures: int
    bounds: tuple[tuple[Line, str], ...]  # each with its value, rounded up

    @property
    def rate(self) -> float:
        return self.failures / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Clopper–Pearson interval."""
        return clopper_pearson(self.failures, self.trials)

    def to_dict(self) -> dict[str, Any]:
        return {
            "problem": self.problem.name,
            "parameters": {p.variable.name: to_sympy_text(p.value) for p in self.problem.parameters if p.value},
            "eps": fraction_text(self.eps),
            "delta": None if self.delta is None else fraction_text(self.delta),
            "m": str(self.m),
            "distribution": self.distribution,
            "setting": self.setting,
            "seed": str(self.seed),
            "trials": self.trials,
            "failures": self.failures,
            "rate": self.rate,
            "interval": list(self.interval),
            "bounds": [
                {"proof": line.proof, "line": line.name, "formula": to_sympy_text(line.term), "value": value}
                for line, value in self.bounds
            ],
        }

    def text(self) -> str:
        rows = [(value, to_text(line.term), line.label) for line, value in self.bounds]
        widths = [max(len(row[column]) for row in rows) for column in (0, 1)]
        proved = [f"≤ {value:<{widths[0]}}  {term:<{widths[1]}}  {label}" for value, term, label in rows]
        return "\n".join(
            [
                f"{self.problem.title}, at {self._point()}",
                f"With {self.setting}.",
                "",
                f"Observed  {self._observed()}",
                *(f"          {sentence}" for sentence in self._remarks()),
                *(f"{'' if index else 'Proved':<10}{row}" for index, row in enumerate(proved)),
            ]
        )

    def _repr_markdown_(self) -> str:
        rows = [f"| {line.label} | ${to_latex(line.term)}$ | ≤ {value} |" for line, value in self.bounds]
        return "\n".join(
            [
                f"**{self.problem.title}**, at {self._point()}. With {markdown_text(self.setting)}.",
                "",
                r"| | | $\Pr[\mathrm{err}(h) > \epsilon]$ |",
                "|:--|:--|--:|",
                rf"| observed | $\frac{{{self.failures}}}{{{self.trials}}}$ | {self.rate:.4g} |",
                *rows,
                "",
                " ".join(self._remarks()),
            ]
        )

    def __repr__(self) -> str:
        return f"<Simulation: {self._observed()}>"

    def _point(self) -> str:
        return stated_values(self.problem, eps=self.eps, m=self.m)

    def _observed(self) -> str:
        return f"{self.rate:.4g}: error above ε in {self.failures} of {self.trials} trials (seed {self.seed})"

    def _remarks(self) -> list[str]:
        low, high = self.interval
        remarks = [f"The {LEVEL:.0%} Clopper–Pearson interval is {low:.4g} to {high:.4g}."]
        if self.delta is not None:
            place = "lies above" if low > self.delta else "lies below" if high < self.delta else "contains"
            remarks.append(f"It {place} δ = {number_text(self.delta)}.")
        if self.rate > min(float(value) for _, value in self.bounds):
            remarks.append("Where a bound is tight, chance can put the rate above it.")
        return remarks


def simulate(
    problem: str | os.PathLike[str] | Problem,
    *,
    eps: object,
    m: object,
    delta: object = None,
    distribution: str = "uniform",
    trials: object = 10_000,
    seed: object = 0,
    progress: Callable[[float], object] | None = None,
    parameters: Mapping[str, object] | None = None,
    **values: object,
) -> Simulation:
    """Count the trials in which the learner, given m examples, has error above ε.

    `distribution` is uniform, skewed, atoms, or worst, which is the one that `check` uses to refute a bound.
    `delta` is only compared with the result. `progress` is called with the share of the work that is done.
    """
    require_runnable(load_problem(problem))
    closed = closed_problem(problem, parameters, values)
    accuracy = read_probability(eps, "ε", SMALLEST_SIMULATED)
    confidence = None if delta is None else read_probability(delta, "δ")
    size, count = read_whole(m, "m", 0, MAX_M), read_whole(trials, "trials", 1, MAX_TRIALS)
    start = read_whole(seed, "the seed", 0, MAX_SEED)
    setting = choose_setting(closed, distribution, accuracy, size)
    lines = [line for proof in closed.proofs for line in numeric_lines(closed, proof)]
    bounds = tuple((line, line.at_most(accuracy, size)) for line in lines)
    failures = setting.runs.count_failures(accuracy, size, count, start, progress)
    return Simulation(
        closed, accuracy, confidence, size, distribution, setting.sentence, start, count, failures, bounds
    )
