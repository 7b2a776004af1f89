import pytest

from pacsym.confirmation.trials import confirm_statement
from pacsym.numeric.evaluate import holds
from pacsym.terms import (
    EPS,
    AnyOf,
    Both,
    EachMassAtLeast,
    Eq,
    Exp,
    Implies,
    M,
    Missed,
    NamedEvent,
    NamedFamily,
    Num,
    Prob,
    Regions,
    Size,
    Subset,
    SumProb,
    Whole,
)

RANGE = [EPS > 0, EPS < 1, Whole(M), M >= 1]
A, B, F, R = NamedEvent("A"), NamedEvent("B"), NamedFamily("F"), Regions("r")
STRIPS = [*RANGE, Size(Missed(R, M)) <= 4, EachMassAtLeast(R, EPS / 4)]


def test_a_true_step_that_floats_call_false_passes():
    trial = confirm_statement(RANGE, (1 - EPS / 4) ** M <= Exp(-M * EPS / 4))
    assert (trial.examples, trial.counterexample) == (100, None) and trial.too_close < 10


@pytest.mark.parametrize(
    "statement",
    [
        (1 - EPS / 4) ** M <= Exp(-M * EPS / 3),
        Eq((1 - EPS) ** M, Exp(-M * EPS)),
        EPS > Num(1, -15),
        EPS < 1 - Num(1, -15),
        M < Num(1, 15),
        Implies(M >= 3, M > 3),
    ],
)
def test_a_false_step_is_caught_even_at_an_extreme(statement):
    point = confirm_statement(RANGE, statement, examples=200).counterexample.values
    assert all(holds(condition, point) for condition in RANGE) and holds(statement, point) is False


@pytest.mark.parametrize(
    ("conditions", "statement", "true"),
    [
        ([], Prob(AnyOf(F)) <= SumProb(F), True),
        ([], Eq(Prob(AnyOf(F)), SumProb(F)), False),
        ([Subset(A, B)], Prob(A) <= Prob(B), True),
        ([Subset(A, B)], Prob(A) >= Prob(B), False),
        ([], Eq(Prob(Both(A, B)), Prob(A) * Prob(B)), False),
        (STRIPS, SumProb(Missed(R, M)) <= 4 * (1 - EPS / 4) ** M, True),
        (STRIPS, SumProb(Missed(R, M)) <= 3 * (1 - EPS / 4) ** M, False),
        (STRIPS, SumProb(Missed(R, M)) <= 4 * (1 - EPS / 3) ** M, False),
        (STRIPS, Eq(SumProb(Missed(R, M)), 4 * (1 - EPS / 4) ** M), False),
    ],
)
def test_probability_steps_on_finite_spaces(conditions, statement, true):
    trial = confirm_statement(conditions, statement)
    assert trial.examples == 100 and trial.counterexample is None if true else "mass" in trial.counterexample.space


def test_conditions_that_nothing_meets_give_no_examples():
    assert confirm_statement([EPS > 1, EPS < 0], EPS > 5, examples=5).examples == 0


def test_the_seed_fixes_the_outcome():
    def outcome(seed):
        return confirm_statement(RANGE, M < Num(1, 40), seed=seed, examples=300)

    assert outcome(1) == outcome(1)
    assert len({outcome(seed).examples for seed in range(4)}) > 1
