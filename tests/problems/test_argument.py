import math
from fractions import Fraction

import pytest

from pacsym import InputError
from pacsym.kernel.certificate import replay, to_certificate
from pacsym.problems.argument import argue
from pacsym.problems.guarantee import FAILURE
from pacsym.problems.library import builtin_names, load_problem, problem_from_text
from pacsym.problems.question import ask
from pacsym.problems.soundness import require_sound
from pacsym.prover.search.prover import NotProved
from pacsym.terms import DELTA, EPS, Implies, M, Prob
from pacsym.terms.ordinary import to_sympy

ALL_PROOFS = [(name, proof.name) for name in builtin_names() for proof in load_problem(name).proofs]


def variant(*families, kind="strips", parameters=""):
    tables = [f'[[{kind}]]\ncount = "{count}"\nmass = "{mass}"' for count, mass in families]
    return problem_from_text("\n".join(['title = "t"', "[parameters]", parameters, *tables]), "p.toml")


@pytest.mark.parametrize(("name", "proof_name"), ALL_PROOFS)
def test_the_kernel_proves_the_terms_that_other_commands_evaluate(name, proof_name):
    problem = load_problem(name)
    proof = problem.proof_named(proof_name)
    argument = argue(proof, problem.range)
    theorem = replay(to_certificate(argument.theorem))
    assert theorem.claim == Implies(M >= proof.closed_form, Prob(FAILURE) <= DELTA)
    assert {premise.formula for premise in theorem.premises} <= theorem.proof.hypotheses
    assert [line.term for line in argument.lines] == [line.term for line in proof.calc.lines]
    assert all(line.proof.statement == (Prob(FAILURE) <= line.term) for line in argument.lines)


def test_masses_whose_order_depends_on_the_parameters():
    families = [("n", "eps/(5n)"), ("d", "eps/(5d)"), (5, "eps/25"), ("k", "eps/(5k)"), (1, "eps/5")]
    problem = variant(*families, parameters='n = ""\nd = ""\nk = ""')
    bound = replay(to_certificate(argue(problem.proofs[0], problem.range).theorem)).claim.args[0].right
    for n, d, k in [(9, 2, 1), (1, 7, 2), (1, 1, 1), (2, 3, 8)]:
        point = {"n": n, "d": d, "k": k, "eps": 0.1, "delta": 0.05}
        expected = 5 * max(n, d, k, 5) / 0.1 * math.log((n + d + k + 6) / 0.05)
        assert float(to_sympy(bound).subs(point)) == pytest.approx(expected)


def test_the_proof_does_not_grow_with_the_number_of_strips():
    problems = [ask("strips", {"k": k}).problem for k in (4, 10**9)]
    few, many = (len(argue(problem.proofs[0], problem.range).theorem.steps()) for problem in problems)
    assert few == many


def test_an_argument_rests_on_the_range_that_it_is_given():
    problem = load_problem("rectangle")
    narrower = [*problem.range, DELTA < Fraction(1, 4)]
    assert argue(problem.proofs[0], narrower).theorem.assumptions == tuple(narrower)
    with pytest.raises(NotProved):
        argue(problem.proofs[0], [part for part in narrower if part != (EPS < 1)])


def test_the_budget_is_part_of_the_proof_and_not_only_a_check_on_the_file():
    problem = variant((3, "eps/2"))
    with pytest.raises(NotProved):
        argue(problem.proofs[0], problem.range)
    assert argue(variant((3, "eps/2"), kind="regions").proofs[0], problem.range).theorem.premises[0].name == "regions"


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (variant((3, "eps/2")), "the strips add up to 3 · ε/2 = 3ε/2, but that must be at most ε"),
        (variant((1, "eps/2"), (3, "eps/4")), "ε/2 + 3 · ε/4 = 5ε/4"),
        (variant((3, "eps/3 + 1e-100 eps")), "must be at most ε"),
        (variant((2, "0.001")), "must be at most ε (it fails at ε = "),
        (variant(("d", "eps/4"), parameters='d = ""'), "(it fails at d = "),
        (variant((2, "-eps")), "must be above 0"),
        (variant((2, "eps/(2d - 2)"), parameters='d = ""'), "d = 1"),
        (variant(("d - 1", "eps/d"), parameters='d = ""'), "must be at least 1"),
        (variant((2, "2 eps"), kind="regions"), "must be at most 1"),
        (variant((2, "eps/2"), parameters='a = { range = "a > 1, a < 0" }'), "contradict"),
        (problem_from_text('title = "t"\n[binomial]\nsides = 2\nconstant = 1', "p.toml"), "must be above 1"),
    ],
)
def test_an_unsound_file_is_refused(problem, message):
    with pytest.raises(InputError, match=r"^p\.toml: ") as error:
        require_sound(problem)
    assert message in str(error.value)
