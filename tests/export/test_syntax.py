import pytest

from pacsym.export.lemma_files import PRELUDE, needed_by
from pacsym.export.script import script
from pacsym.export.statement import state
from pacsym.export.syntax import Printer, comment
from pacsym.kernel import rules
from pacsym.kernel.theorem import Theorem
from pacsym.terms import FUNCTIONS, ONE, Add, And, Exp, Implies, Log, NamedEvent, Neg, Num, Or, Prob, Var

x, y, z = map(Var, "xyz")
A = x > 0


@pytest.mark.parametrize(
    ("node", "text"),
    [
        (x - y - z, "x - y - z"),
        (x - (y - z), "x - (y - z)"),
        (x / (y * z), "x / (y * z)"),
        (-(x**2), "-(x ** 2)"),
        ((-x) ** 2, "(-x) ** 2"),
        ((x**y) ** z, "(x ** y) ** z"),
        (x * -y - -z, "x * (-y) - (-z)"),
        (Neg(-x), "-(-x)"),
        (x / Num(5, -2), "x / (5 / 100)"),
        (Num(5, -100) ** Num(3, 2), "(5 * 10 ** (-100)) ** 300"),
        (Log(x + 1, Num(2)), "log (x + 1) 2"),
        (Implies(Implies(A, A), And(Or(A, A), A)), r"(x > 0 -> x > 0) -> ((x > 0 \/ x > 0) /\ x > 0)"),
    ],
)
def test_brackets_keep_the_tree(node, text):
    assert Printer([x, y, z]).text(node) == text


def test_different_leaves_never_share_a_name():
    leaves = [Var("η"), Var("eta"), Var("eta'"), NamedEvent("eta"), Var("exp"), Var("step_1"), Var("é")]
    assert list(Printer(leaves).names.values()) == ["eta", "eta'", "eta''", "eta'''", "exp'", "step_1'", "ue9"]


@pytest.mark.parametrize("words", ["*)", "(*)", "(**)", 'a "quote', "(\0*", "*", "(", "x\n*)\nAxiom a : False."])
def test_a_comment_holds_no_comment_sign_or_quote(words):
    text = comment(words)
    assert text.startswith("(* ") and text.endswith(" *)")
    assert not any(sign in text[2:-2] for sign in ("(*", "*)", '"', "\0"))


def test_any_name_may_be_a_variable(accepted):
    names = "in fun mod by at using Type _ R P S O I N Z PI e exp ln pow power floor combine expr Const Atom Plus"
    names += " nil cons pair True eq IZR x0 step_2 case_1 assumption_1 claim axioms draw Outcome Steps_1 ε Δ x₁ ж m'"
    total = Add(*map(Var, names.split()))
    claim = Exp(total) + Prob(NamedEvent("P")) > 0
    signs = [rules.by_fact("exp_positive", [total]), rules.by_fact("probability_nonnegative", [NamedEvent("P")])]
    proof = rules.combine(claim, [(ONE, sign) for sign in signs])
    accepted(script("Names", [state(Theorem(claim, (total > 0,), (), proof), "claim", "")]))


def test_coq_knows_every_function_and_no_letter_hides_one(accepted):
    printer = Printer([x, y, z])
    terms = [printer.text(kind(*[x, y, z][: len(kind.sorts)])) for kind in FUNCTIONS]
    checks = "\n".join(f"Check (fun x y z : R => {term} : R)." for term in terms)
    accepted("\n".join([PRELUDE, needed_by(checks), checks]))
    names = [kind.in_coq for kind in FUNCTIONS]
    assert set(Printer(map(Var, names)).names.values()).isdisjoint(names)
