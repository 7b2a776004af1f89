"""Every entry point checks a question in the same way."""

from fractions import Fraction

import pytest

import pacsym
from pacsym.problems.library import problem_from_text
from pacsym.problems.question import ask

POINT = {"eps": "0.1", "delta": "0.1"}
ENTRY_POINTS = {
    "derive": lambda problem, eps, delta, **more: pacsym.derive(problem, at=f"eps={eps},delta={delta},m=9", **more),
    "confirm": lambda problem, eps, delta, **more: pacsym.confirm(problem, examples=1, **more),
    "sample_size": pacsym.sample_size,
    "check": lambda problem, **more: pacsym.check(problem, "10^6", **more),
    "check_steps": lambda problem, eps, delta, **more: pacsym.check_steps("1 <= 2", problem, **more),
    "simulate": lambda problem, **more: pacsym.simulate(problem, m=5, trials=5, **more),
    "plot": lambda problem, **more: pacsym.plot(problem, "ladder", **more),
    "to_coq": pacsym.to_coq,
    "grade": lambda problem, **more: pacsym.grade(problem, b"id,answer\na,5\n", filename="c.csv", workers=1, **more),
}
WITH_EPS = sorted(ENTRY_POINTS.keys() - {"confirm", "check_steps"})


@pytest.mark.parametrize("name", ENTRY_POINTS)
def test_two_different_values_for_one_parameter_are_refused(name):
    with pytest.raises(pacsym.InputError, match=r"^d is given twice, as 5 and as 3\b"):
        ENTRY_POINTS[name]("box", **POINT, d=3, parameters={"d": 5})


@pytest.mark.parametrize("name", ENTRY_POINTS)
def test_one_value_written_in_two_ways_is_no_clash(name):
    assert ENTRY_POINTS[name]("box", **POINT, d=3, parameters={"d": "6/2"}) is not None


@pytest.mark.parametrize("name", WITH_EPS)
def test_an_eps_out_of_range_gets_one_message(name):
    with pytest.raises(pacsym.InputError, match=r"^eps must lie strictly between 0 and 1, not 5\b"):
        ENTRY_POINTS[name]("rectangle", eps="5", delta="0.1")


@pytest.mark.parametrize("name", sorted(ENTRY_POINTS.keys() - {"simulate"}))
def test_an_unsound_file_is_refused(name):
    problem = problem_from_text('title = "t"\n[[strips]]\ncount = 3\nmass = "eps/2"', "p.toml")
    with pytest.raises(pacsym.InputError, match="must be at most ε"):
        ENTRY_POINTS[name](problem, **POINT)


@pytest.mark.parametrize(
    ("problem", "values"), [("finite", {"H": 8, "|H|": 9}), ("noisy-rectangle", {"eta": 0.1, "η": 0.2})]
)
def test_two_spellings_name_one_parameter(problem, values):
    with pytest.raises(pacsym.InputError, match="given twice"):
        ask(problem, values)


def test_a_list_given_twice_is_one_list():
    assert [row.m for row in pacsym.sample_size("strips", **POINT, k=[1, 2], parameters={"k": [1, 2]})] == [24, 60]
    with pytest.raises(pacsym.InputError, match="given twice"):
        pacsym.sample_size("strips", **POINT, k=[1, 2], parameters={"k": 2})


@pytest.mark.parametrize("query", ["problem=box&set.d=3&set.d=5", "problem=finite&set.H=3&set.|H|=5"])
def test_the_page_refuses_two_values_too(client, query):
    reply = client.get(f"/?{query}")
    assert (reply.status_code, "given twice" in reply.text) == (422, True)


def test_a_default_gives_way_and_is_no_clash():
    assert ask("strictly-local", {"width": 3}).problem.values.popitem()[1].value == Fraction(3)


def test_defaults_that_clash_give_way_too():
    parameters = 'n = { default = 1 }\nd = { default = 2, range = "1 <= d <= n" }'
    text = f'title = "t"\n[parameters]\n{parameters}\n[counting]\ncount = "n"'
    assert ask(problem_from_text(text, "p"), {"n": 7}).problem.proofs[0].decay.coefficient.value == 7
    with pytest.raises(pacsym.InputError, match="out of range"):
        ask(problem_from_text(text, "p"))


def test_files_that_agree_only_at_their_defaults_stay_apart():
    def count(formula):
        text = f'title = "t"\n[parameters]\nd = {{ default = 2 }}\n[[strips]]\ncount = "{formula}"'
        return ask(problem_from_text(text, "p"), {"d": 3}).problem.proofs[0].decay.coefficient.value

    assert (count("2d"), count("d^2")) == (6, 9)
