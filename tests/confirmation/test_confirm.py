from dataclasses import replace

import pytest

import pacsym
from pacsym.terms import Eq, Iff, M, Num


@pytest.fixture(scope="module")
def rectangle():
    return pacsym.derive("rectangle")


def with_step(derivation, index, **changes):
    return replace(derivation, steps=(replace(derivation.steps[index], **changes),))


@pytest.mark.parametrize("name", ["monomial", "finite-agnostic", "scenario", "noisy-rectangle"])
def test_true_derivations_pass_with_examples_for_every_step(name):
    report = pacsym.confirm(name, examples=10).to_dict()
    assert report["status"] == "ok" and report["premises"]
    assert {step["examples"] for step in report["steps"]} == {10}


def test_a_lost_factor_is_caught(rectangle):
    before, after = rectangle.steps[-1].statement.args
    report = pacsym.confirm(with_step(rectangle, -1, statement=Iff(before, M >= Num(999, -3) * after.right)))
    assert report.status == "wrong" and "false at" in report.text()
    assert set(report.to_dict()["steps"][0]["counterexample"]["values"]) == {"eps", "delta", "m"}


@pytest.mark.parametrize("index", [0, 2, 3, 4, 5])
def test_an_inequality_of_the_chain_written_as_an_equation_is_caught(rectangle, index):
    slip = Eq(*rectangle.steps[index].statement.args)
    assert pacsym.confirm(with_step(rectangle, index, statement=slip)).status == "wrong"


@pytest.mark.parametrize("index", [0, 3, 5])
def test_a_step_fails_without_its_conditions(rectangle, index):
    assert pacsym.confirm(with_step(rectangle, index, conditions=())).status == "wrong"


def test_a_step_that_was_never_tried_is_not_ok(rectangle):
    assert pacsym.confirm(with_step(rectangle, 4, conditions=(M < 0,)), examples=5).status == "unknown"


@pytest.mark.parametrize("options", [{"examples": 0}, {"examples": 10**6}, {"seed": "x"}])
def test_bad_options(options):
    with pytest.raises(pacsym.InputError):
        pacsym.confirm("rectangle", **options)


def test_the_python_prompt_shows_one_line(rectangle):
    assert repr(pacsym.confirm(rectangle, examples=2)) == "<Confirmation of 13 steps: ok>"


@pytest.mark.parametrize("form", ["success", "failure"])
def test_a_step_that_only_cites_a_premise_is_not_reported_as_tested(form):
    derivation = pacsym.derive("scenario", k=2, form=form)
    assert "premise" in [step.rule for step in derivation.steps]
    assert "premise" not in [tested.step.rule for tested in pacsym.confirm(derivation, examples=2).steps]
