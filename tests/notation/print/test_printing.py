import subprocess

import pytest

from pacsym import terms as t
from pacsym.document.words import Sign, Typesetter
from pacsym.notation.escaping import latex_text, markdown_text, terminal_text
from pacsym.notation.print import range_text, to_latex, to_sympy_text, to_text
from pacsym.notation.read.reader import read, read_assumptions
from tests.helpers import to_mathml

HOSTILE = "R&D_1: 100% \\input{secret} $x$ #2 ^~<b>|[a](b) *é* ε² ≤ “q” 漢 \x1b[31m\n\n\\end{document}"


@pytest.mark.parametrize(
    ("text", "latex", "in_sympy"),
    [
        ("m ≥ (4/ε) ln(4/δ)", r"m \ge \frac{4}{\epsilon}\ln\frac{4}{\delta}", "m >= 4/eps*log(4/delta)"),
        ("4(1 − ε/4)^m", r"4\left(1 - \frac{\epsilon}{4}\right)^m", "4*(1 - eps/4)**m"),
        ("2ne^(−mε/(2n))", r"2ne^{-m\epsilon/(2n)}", "2*n*exp(-m*eps/(2*n))"),
        ("(ln|H| + n ln 3)/(2ε²)", r"\frac{\ln|H| + n\ln 3}{2\epsilon^2}", "(log(H) + n*log(3))/(2*eps**2)"),
        ("⌈0.05 log₂ x⌉", r"\lceil 0.05\log_2 x\rceil", "ceiling(1/20*log(x, 2))"),
    ],
)
def test_textbook_form(text, latex, in_sympy):
    node = read(text).node
    assert (to_text(node), to_latex(node), to_sympy_text(node)) == (text, latex, in_sympy)


def test_ready_made_names():
    failure = t.NamedEvent("failure")
    typesetter = Typesetter({failure: Sign("err > ε", r"\mathrm{err} > \epsilon", "")})
    assert typesetter.marks("latex", t.Prob(failure) <= t.DELTA) == r"\Pr[\mathrm{err} > \epsilon] \le \delta"


def test_a_range_is_gathered_by_letter():
    conditions = read_assumptions(["eps > 0", "eps < 1/2", "0 < delta < 1/2", "n integer", "n >= 1", "x < n"])
    assert range_text(conditions) == "0 < ε, δ < 1/2; n ≥ 1 whole; x < n"


def test_words_in_an_event_stay_words():
    assert "<b>" not in to_mathml(read("P[a <b> is bad]").node)


def test_markdown_and_terminal_text():
    assert markdown_text("1. <b>*x*</b> [a](b) $y$") == r"1\. &lt;b&gt;\*x\*&lt;/b&gt; \[a\](b) \$y\$"
    assert terminal_text("a\x1b[0m\nb\u202e") == "a\ufffd[0m b\ufffd"


def test_latex_compiles_whatever_the_words(program, tmp_path):
    every_character = "".join(map(chr, [*range(0x250), *range(0x370, 0x400), *range(0x2010, 0x2300, 3)]))
    formulas = [
        t.Var("x'") ** 2,
        t.Var("my_long_name"),
        t.Var("größe"),
        read("P[50% of $ & #_ missed]").node,
        t.Size(t.NamedFamily("A")),
    ]
    body = [latex_text(HOSTILE), latex_text(" ".join(every_character)), *[f"${to_latex(node)}$" for node in formulas]]
    source = (
        "\\documentclass{article}\\usepackage{amsmath}\\begin{document}\n" + "\n\n".join(body) + "\n\\end{document}\n"
    )
    (tmp_path / "words.tex").write_text(source, encoding="ascii")
    done = subprocess.run(
        [program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "words.tex"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-1000:]
    assert r"\input" not in source
