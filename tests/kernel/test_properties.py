"""Every rule and every fact, against mpmath: whatever the kernel accepts is true wherever its hypotheses are."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacsym.confirmation.trials import confirm_statement
from pacsym.kernel import rules
from pacsym.kernel.facts import FACTS
from pacsym.kernel.rules import FALSE, Refused, assume
from pacsym.numeric.second_opinion import holds
from pacsym.terms import (
    ONE,
    RELATIONS,
    ZERO,
    Abs,
    Add,
    And,
    Eq,
    Exp,
    Floor,
    Ge,
    Gt,
    Implies,
    Le,
    Ln,
    Lt,
    Max,
    Ne,
    Num,
    Or,
    Sqrt,
    Var,
    Whole,
    as_term,
)

x, y = Var("x"), Var("y")
POINTS = [{x: a, y: b} for a, b in product(map(Fraction, ["-1", "0", "1/2", "1", "7"]), repeat=2)]
TERMS = [x, y, ZERO, ONE, x + y, x * y, x - 1, x**2]
# Few formulas, so that random arguments often fit a rule, and often just miss.
ATOMS = [x > 0, y <= x, Eq(x, y)]


def term(pick):
    return pick(TERMS)


def formula(pick):
    kind = pick([None, And, Or, Implies])
    return kind(pick(ATOMS), pick(ATOMS)) if kind else pick(ATOMS)


def proof(pick):
    """A statement that rests on a hypothesis other than itself."""
    both = And(pick(ATOMS), pick(ATOMS))
    return rules.conjunct(both.args[0], rules.conjoin(*map(assume, both.args)))


def combination(pick):
    kinds = [Lt, Le, Eq, Ge, Gt]
    facts = [pick(kinds)(term(pick), term(pick)) for _ in range(pick([0, 1, 2]))]
    weights = [pick([ONE, ONE / 3, ZERO, -ONE, y, 1 / x]) for _ in facts]
    slack = pick([ZERO, ZERO, ONE, -ONE, x / x - 1])
    total = Add(slack, *[weight * rules.gap(fact) for weight, fact in zip(weights, facts, strict=True)])
    goal = pick([total > 0, total >= 0, Eq(total, ZERO), -total < 0, total <= 0])
    nonzero = pick([[], [assume(Ne(x, ZERO))]])
    return rules.combine(goal, list(zip(weights, map(assume, facts), strict=True)), nonzero)


def closed(pick, depth=2):
    if depth == 0:
        return as_term(Fraction(pick(["0", "1", "2", "-3", "1/2", "7/5"])))
    a, b = closed(pick, depth - 1), closed(pick, depth - 1)
    return pick([a + b, a * b, a / b, a**b, Exp(a), Ln(a), Sqrt(a)])


def congruence(pick):
    shapes = [Exp, Abs, Floor, lambda t: Max(t, ONE), lambda t: t**2]
    shape = pick(shapes)
    sides = [x, y, x * y]
    return rules.congruence(shape(pick(sides)), pick([shape, shape, Exp])(pick(sides)), assume(pick(ATOMS)))


def series_tangent(pick):
    t, u = term(pick), term(pick)
    signs = [assume(pick([side >= 0, side >= 0, side >= -1])) for side in (t, u)]
    return rules.series_tangent(Num(pick([1, 2, 3, 4, 9])), t, u, *signs)


def tail_sum(pick):
    m, p = pick([x, x + 1, Num(153)]), pick([y, y / 10])
    conditions = [Whole(m), m >= 0, p >= 0, pick([p < 1, p < 1, p <= 1])]
    return rules.tail_sum(Num(pick([1, 2, 4, 12])), m, p, *map(assume, conditions))


def absurd(pick):
    first, second = x > 0, pick([x <= 0, x < 0, x <= 1])
    false = rules.combine(pick([FALSE, ZERO >= 0]), [(ONE, assume(first)), (ONE, assume(second))])
    return rules.absurd(formula(pick), false)


APPLICATIONS = {
    "assume": lambda pick: assume(formula(pick)),
    "discharge": lambda pick: rules.discharge(pick(ATOMS), proof(pick)),
    "modus_ponens": lambda pick: rules.modus_ponens(assume(formula(pick)), proof(pick)),
    "conjoin": lambda pick: rules.conjoin(proof(pick), proof(pick)),
    "conjunct": lambda pick: rules.conjunct(pick(ATOMS), assume(formula(pick))),
    "disjoin": lambda pick: rules.disjoin(formula(pick), proof(pick)),
    "cases": lambda pick: rules.cases(assume(pick([Or, Or, And])(pick(ATOMS), pick(ATOMS))), proof(pick), proof(pick)),
    "absurd": absurd,
    "congruence": congruence,
    "combine": combination,
    "evaluate": lambda pick: rules.evaluate(pick(list(RELATIONS.values()))(closed(pick), closed(pick, 1))),
    "whole_number": lambda pick: rules.whole_number(pick([Num(pick(range(30)), pick([0, -1])), -Num(3), x, ONE / 2])),
    "series_tangent": series_tangent,
    "tail_sum": tail_sum,
}


def falsified_at(sequent):
    """The points that meet the hypotheses and at which the statement is false or undefined."""
    points = (
        POINTS if any(isinstance(part, Var) for part in And(sequent.statement, *sequent.hypotheses).walk()) else [{}]
    )
    met = [point for point in points if all(holds(hypothesis, point) for hypothesis in sequent.hypotheses)]
    return [point for point in met if holds(sequent.statement, point) is False]


@pytest.mark.parametrize("rule", APPLICATIONS)
def test_a_rule_keeps_truth(rule):
    accepted = []

    @settings(max_examples=300 if rule == "combine" else 80)
    @given(st.data())
    def apply_at_random(data):
        try:
            sequent = APPLICATIONS[rule](lambda options: data.draw(st.sampled_from(options)))
        except Refused:
            return
        accepted.append(sequent.rule)
        assert falsified_at(sequent) == []

    apply_at_random()
    assert accepted.count(rule) >= 3


def test_every_rule_is_tried():
    public = {name for name, value in vars(rules).items() if getattr(value, "__module__", "") == rules.__name__}
    helpers = {"Refused", "Sequent", "by_fact", "instance", "gap"}
    assert {name for name in public if not name.startswith("_")} - helpers == set(APPLICATIONS)


def test_a_false_sequent_would_be_noticed():
    assert {x: 0, y: 0} in falsified_at(rules._infer("combine", Eq(x / x, ONE), [], []))


@pytest.mark.parametrize("name", FACTS)
def test_a_fact_is_true(name):
    trial = confirm_statement(FACTS[name].conditions, FACTS[name].conclusion, examples=25)
    assert trial.counterexample is None
    assert trial.examples > 0
