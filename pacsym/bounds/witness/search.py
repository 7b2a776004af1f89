"""The search for a witness. It only proposes: `_certified` checks what it finds, from the start."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from flint import arb, fmpq

from pacsym.bounds.witness.candidates import SEARCH_BITS, SMALLEST_POWER, Values, grid, plainer, satisfies, workable
from pacsym.bounds.witness.trial import Claim, Trial
from pacsym.bounds.witness.witness import Witness, simulation_command
from pacsym.numeric.decimals import rounded, to_fmpq, to_fraction
from pacsym.numeric.evaluate import exact_value, holds
from pacsym.numeric.precision import working_precision
from pacsym.problems.problem import Problem
from pacsym.terms import DELTA, EPS, And, Formula, M, Term, Var, conjuncts, variables

_CLEAR = fmpq(11, 10)  # a failure probability this many times δ is plain to see in a simulation
_NEAR = 1.2  # a point is a near miss if its m is within this factor of what a distribution could defeat
_COARSE_M = 10_000  # below this, rounding the bound up to a whole m can hide a fault
_CLIMBS = 4
_CLIMB_TRIALS = 200
_POINTS_OF_A_LARGE_SIZE = 16  # a size at which the learner is slow to analyse gets only so many trials


def find_witness(
    problem: Problem,
    allows: Formula,
    range_: Sequence[Formula],
    bound: Term | None = None,
    fixed: Mapping[Var, Fraction] | None = None,
    thorough: bool = True,
) -> Witness | None:
    """A certified point of the range where `allows` holds and the learner fails too often, if one is found.

    `bound` is the f of m ≥ f, where `allows` has that form. Letters in `fixed` keep their values. Everyday values
    come first; `thorough` goes on to tiny ε and δ, large parameters, the edges of the range and narrow gaps.
    """
    letters = [*(parameter.variable for parameter in problem.open_parameters), EPS, DELTA]
    if (learner := problem.analysed_learner) is None or not set(variables(allows, *range_)) <= {*letters, M}:
        return None
    parts = [part for formula in range_ for part in conjuncts(formula)]
    claim = Claim(learner, [allows, *(part for part in parts if M in variables(part))], bound)
    given = {letter: to_fmpq(value) for letter, value in (fixed or {}).items() if letter in letters}
    search = _WitnessSearch(claim, letters, [part for part in parts if M not in variables(part)], given)
    for trial in search.refutations(thorough):
        if witness := _certified(problem, claim, And(allows, *range_), search.with_round_m(trial)):
            return witness
    return None


class _WitnessSearch:
    def __init__(self, claim: Claim, letters: Sequence[Var], range_: Sequence[Formula], fixed: Values) -> None:
        self.claim, self.letters, self.range, self.fixed = claim, letters, range_, fixed
        self.free = [letter for letter in letters if letter not in fixed]

    def refutations(self, thorough: bool) -> Iterator[Trial]:
        yield from self._everyday()
        if not thorough:
            return
        misses = []
        for trial in self._everywhere():
            if trial.refutes:
                yield self._plainest(trial)
            misses.append(trial)
        for start in self._starts(misses):
            if (peak := self._climb(start)).refutes:
                yield self._plainest(peak)

    def with_round_m(self, trial: Trial) -> Trial:
        """A long m gives way to a rounder one that the bound allows too."""
        for digits in (3, 6, 12) if trial.m > 10**15 else ():
            m = int(rounded(fmpq(trial.m + 1), digits, up=True).value)
            rounder = self.claim.trial_at(trial.values, m) if self.claim.allows(trial.values, m) else None
            if rounder and rounder.refutes:
                return rounder
        return trial

    def _everyday(self) -> Iterator[Trial]:
        """Refutations at usual values, the clear ones before the narrow ones."""
        narrow = []
        for _, values in grid(self.letters, self.range, self.fixed, thorough=False):
            trial = self.claim.trial(values)
            if trial and trial.refutes and trial.failure > values[DELTA] * _CLEAR:
                yield trial
            elif trial and trial.refutes:
                narrow.append(trial)
        yield from sorted(narrow, key=lambda trial: -trial.margin)

    def _everywhere(self) -> Iterator[Trial]:
        tried: dict[int | None, int] = {}
        for _, values in grid(self.letters, self.range, self.fixed, thorough=True):
            size = self.claim.size(values)
            slow = size is not None and self.claim.learner.is_slow(size)
            if slow and tried.get(size, 0) >= _POINTS_OF_A_LARGE_SIZE:
                # Still look for a gross fault, which takes one trial to confirm.
                trial = self.claim.trial(values, 1 / _NEAR**2)
            else:
                trial = self._best_trial(values)
            if trial:
                tried[size] = tried.get(size, 0) + 1
                yield trial

    def _best_trial(self, values: Values) -> Trial | None:
        """The trial here, or a refutation with one example fewer, at the δ just below its failure probability."""
        trial = self.claim.trial(values, _NEAR)
        if trial is None or trial.refutes or DELTA in self.fixed or not 1 < trial.m < _COARSE_M:
            return trial
        delta = workable(values)[DELTA]
        within_one_example = trial.failure > delta * (1 - values[EPS]) ** 2
        failure = self.claim.failure(values, trial.m - 1) if within_one_example else None
        if failure is None or not failure > delta:
            return trial
        with working_precision(SEARCH_BITS):
            moved = {**values, DELTA: rounded(failure * (1 - fmpq(1, 10**12)), 12, up=False).exact}
        if satisfies(self.range, moved) and self.claim.allows(moved, trial.m - 1):
            return self.claim.trial_at(moved, trial.m - 1)
        return trial

    def _starts(self, misses: list[Trial]) -> list[Trial]:
        """The nearest misses, each at a δ of its own."""
        starts: list[Trial] = []
        for trial in sorted(misses, key=lambda trial: -trial.margin):
            depth = _depth(trial.values[DELTA])
            if len(starts) < _CLIMBS and all(abs(depth - _depth(start.values[DELTA])) > 0.7 for start in starts):
                starts.append(trial)
        return starts

    def _climb(self, best: Trial) -> Trial:
        """A compass search for the greatest margin."""
        stride, left = 0.5, _CLIMB_TRIALS
        while stride > 1e-6 and left > 0 and not best.refutes:
            before = best
            for letter in self.free:
                for step in (stride, -stride):
                    moved = {**best.values, letter: _moved(letter, best.values[letter], step)}
                    if moved[letter] == best.values[letter] or not satisfies(self.range, moved):
                        continue
                    left -= 1 + min(self.claim.size(moved) or 0, 400) // 10
                    if (trial := self._best_trial(moved)) and trial.margin > best.margin:
                        best = trial
                        break
            if best.margin - before.margin < stride**2 / 1000:
                stride /= 3
        return best

    def _plainest(self, trial: Trial) -> Trial:
        """The refutation with its values made as usual and as short as they can be, one at a time."""
        for letter in self.free:
            for value in plainer(letter, trial.values[letter]):
                moved = {**trial.values, letter: value}
                if satisfies(self.range, moved) and (plain := self.claim.trial(moved)) and plain.refutes:
                    trial = plain
                    break
        return trial


def _depth(value: fmpq) -> float:
    """ln ln(1/x), the scale on which ε and δ are searched."""
    with working_precision(SEARCH_BITS):
        return float((-arb(value).log()).log())


def _moved(letter: Var, value: fmpq, step: float) -> fmpq:
    if letter not in (EPS, DELTA):
        change = (value * to_fmpq(Fraction(abs(step)))).ceil()
        return max(fmpq(1), value + change if step > 0 else value - change)
    depth = _depth(value) + step
    if not -20 < depth < math.log(SMALLEST_POWER[letter] * math.log(10) / 10):
        return value
    with working_precision(SEARCH_BITS):
        return rounded((-arb(depth).exp()).exp(), 12, up=False).exact


def _certified(problem: Problem, claim: Claim, conditions: Formula, trial: Trial) -> Witness | None:
    size = claim.size(trial.values)
    if size is None or not holds(conditions, {**workable(trial.values), M: trial.m}):
        return None
    values = {letter.name: to_fraction(trial.values[letter]) for letter in (EPS, DELTA)}
    for parameter in problem.parameters:
        given = trial.values.get(parameter.variable)
        value = to_fraction(given) if parameter.value is None else exact_value(parameter.value, {})
        if value is None:
            return None
        values[parameter.variable.name] = value
    values["m"] = Fraction(trial.m)
    distribution = claim.learner.hardest(size, values["eps"], trial.m)
    with working_precision(2 * SEARCH_BITS):
        failure = distribution.failure()
    for digits in range(3, 40):
        shown = rounded(failure, digits, up=False).trimmed()
        if shown.exact > trial.values[DELTA]:
            return Witness(values, distribution.sentence, str(shown), simulation_command(problem.name, values, shown))
    return None
