"""Run a learner many times, and set its failure rate beside the proved bounds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pacsym.document.blocks import Document, Field, Fields, Lines, Table, TableRow, as_cells
from pacsym.document.result import Result
from pacsym.document.words import Strong, number
from pacsym.explore.confidence import LEVEL, clopper_pearson
from pacsym.explore.inputs import (
    MAX_M,
    MAX_SEED,
    MAX_TRIALS,
    SMALLEST_SIMULATED,
    at_least,
    experiment_for,
    learner_of,
    read_whole,
    stated_values,
)
from pacsym.explore.lines import NumericLine, numeric_lines
from pacsym.notation.print import to_sympy_text
from pacsym.numeric.decimals import fraction_text, number_text
from pacsym.problems.library import load_problem
from pacsym.problems.problem import Problem
from pacsym.problems.question import Source, ask


@dataclass(frozen=True)
class Simulation(Result):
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
    bounds: tuple[tuple[NumericLine, str], ...]  # each with its value, rounded up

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
            "parameters": {letter.name: to_sympy_text(value) for letter, value in self.problem.values.items()},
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

    def document(self) -> Document:
        point = stated_values(self.problem, eps=self.eps, m=self.m)
        observed = [Field("Observed", (self._observed(),)), *(Field("", (remark,)) for remark in self._remarks())]
        proved = [TableRow(as_cells(line.label, line.term, number(value))) for line, value in self.bounds]
        return Document(
            (
                Lines(((Strong(self.problem.title), f", at {point}"), (f"With {self.setting}.",))),
                Fields(tuple(observed)),
                Table(as_cells("Proved by", "Bound", "At most"), tuple(proved)),
            )
        )

    def __repr__(self) -> str:
        return f"<Simulation: {self._observed()}>"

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
    problem: Source,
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
    declared = load_problem(problem)
    learner_of(declared)
    question = ask(declared, parameters, values, eps=eps, delta=delta, numeric=True)
    closed, accuracy = question.problem, at_least(SMALLEST_SIMULATED, question.eps, "eps")
    size, count = read_whole(m, "m", 0, MAX_M), read_whole(trials, "trials", 1, MAX_TRIALS)
    start = read_whole(seed, "the seed", 0, MAX_SEED)
    experiment = experiment_for(closed, distribution, accuracy, size)
    lines = [line for proof in closed.proofs for line in numeric_lines(closed, proof)]
    bounds = tuple((line, line.at_most(accuracy, size)) for line in lines)
    failures = experiment.runs.count_failures(accuracy, size, count, start, progress)
    return Simulation(
        closed, accuracy, question.delta, size, distribution, experiment.sentence, start, count, failures, bounds
    )
