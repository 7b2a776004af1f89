"""A witness against a bound, as people and programs read it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pacsym.notation.print import to_text
from pacsym.numeric.decimals import Scaled, count_text, fraction_text, number_text
from pacsym.problems.learners.learner import MAX_SIZE
from pacsym.terms import Var

# What `pacsym simulate` accepts, and about a minute of its work.
_SMALLEST_EPS = Fraction(1, 10**9)
_LARGEST_M = 10**12
_MOST_DRAWS = 10**9
_TRIALS = (10**4, 10**5, 10**6, 10**7)


@dataclass(frozen=True)
class Witness:
    """At `values` the bound allows m, yet on `distribution` the learner fails with probability above δ."""

    values: Mapping[str, Fraction]  # eps, delta, m and each parameter
    distribution: str
    failure_probability: str  # a decimal, rounded down
    command: str | None  # the simulation that shows the same, unless it would take too long

    def sentence(self) -> str:
        *others, last = [
            f"{to_text(Var(name))} = {number_text(value)}" for name, value in self.values.items() if name != "m"
        ]
        likelihood = "1" if self.failure_probability == "1" else f"at least {self.failure_probability}"
        return (
            f"At {', '.join(others)} and {last} this allows m = {count_text(int(self.values['m']))}. "
            f"With {self.distribution}, the learner then has error above ε with probability {likelihood}, "
            "which is more than δ."
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "values": {name: fraction_text(value) for name, value in self.values.items()},
            "distribution": self.distribution,
            "failure_probability": self.failure_probability,
            "command": self.command,
        }


def simulation_command(problem_name: str, values: Mapping[str, Fraction], failure: Scaled) -> str | None:
    """The command that runs the learner at the witness, with trials enough to tell its failure rate from δ."""
    eps, delta, m = values["eps"], values["delta"], values["m"]
    parameters = {name: value for name, value in values.items() if name not in ("eps", "delta", "m")}
    if eps < _SMALLEST_EPS or m > _LARGEST_M or failure.exponent < -40:
        return None
    if any(value > MAX_SIZE for value in parameters.values()):
        return None
    rate = failure.value
    affordable = [trials for trials in _TRIALS if trials * m <= _MOST_DRAWS]
    if not affordable or affordable[-1] * rate < 20:
        return None
    needed = 25 * rate * (1 - rate) / (rate - delta) ** 2  # five standard errors between the two
    trials = next((trials for trials in affordable if trials >= needed), affordable[-1])
    options = [f"--set {name}={value}" for name, value in parameters.items()]
    options += [f"--eps {number_text(eps)}", f"--delta {number_text(delta)}", f"--m {m}", "--distribution worst"]
    if trials > _TRIALS[0]:
        options.append(f"--trials {trials}")
    return " ".join(["pacsym simulate", problem_name, *options])
