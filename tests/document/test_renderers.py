"""Every result builds a document, and every renderer sets every document."""

import subprocess
from xml.etree import ElementTree

import pytest

import pacsym
from pacsym.document.blocks import Document, Field, Fields, Lines, Paragraph, Table, TableRow
from pacsym.document.html import render_html
from pacsym.document.latex import render_latex
from pacsym.document.markdown import render_markdown
from pacsym.document.text import render_text
from pacsym.document.words import Code, Strong, infix, number
from pacsym.terms import EPS, Abs, M

HOSTILE = "<img src=x> `a` | $b$ \\input{c} 100% \x1b[2J"
WORDS = (HOSTILE, Strong(HOSTILE), Code(HOSTILE))
EVERY_PLACE = Document(
    (
        Paragraph(WORDS, "Premise", HOSTILE),
        Lines((WORDS,)),
        Fields((Field("Note", WORDS),)),
        Table((WORDS, ("b",)), (TableRow((WORDS, (Abs(M) < 1,)), (WORDS,), details=(Field("More", WORDS),)),), WORDS),
    )
)
RESULTS = {
    "derive": (lambda: pacsym.derive("finite-agnostic", H=9, at="eps=0.1,m=2000"), "Slack"),
    "confirm": (lambda: pacsym.confirm("threshold", examples=2), "No step failed"),
    "size": (lambda: pacsym.sample_size("rectangle", eps=0.05, delta=0.05, explain=True), "351"),
    "table": (lambda: pacsym.sample_size("rectangle", eps=[0.1, 0.05], delta=0.05), "176"),
    "check": (lambda: pacsym.check("rectangle", "(4/eps) ln(1/delta)"), "Invalid"),
    "steps": (lambda: pacsym.check_steps("$1 + x <= x$\n$x <= ((4$", "rectangle"), "never closed"),
    "prove": (lambda: pacsym.prove("1 - x <= exp(-x)"), "the exponential bound"),
    "verify": (lambda: pacsym.verify(pacsym.derive("threshold").to_dict()), "replayed"),
    "simulate": (lambda: pacsym.simulate("interval", eps=0.1, m=9, trials=50), "of 50 trials"),
    "grade": (lambda: pacsym.grade("rectangle", b"id,answer\na,1/eps\nb,((\n", filename="c.csv", workers=1), "review"),
}


def parsed(document):
    return ElementTree.fromstring(f"<root>{render_html(document).replace('<br>', '<br/>')}</root>")


@pytest.fixture(scope="module")
def documents():
    return {name: make().document() for name, (make, _) in RESULTS.items()}


@pytest.mark.parametrize("name", RESULTS)
def test_each_format_says_the_same(documents, name):
    document, words = documents[name], RESULTS[name][1]
    shown = "".join(parsed(document).itertext())
    assert "<m" not in shown
    for output in (render_text(document), render_markdown(document), render_latex(document), shown):
        assert words in " ".join(output.split())


def test_every_document_compiles(documents, program, tmp_path):
    body = "\n\n".join(map(render_latex, [*documents.values(), EVERY_PLACE]))
    source = (
        rf"\documentclass{{article}}\usepackage{{amsmath,graphicx}}\begin{{document}}{chr(10)}{body}\end{{document}}"
    )
    (tmp_path / "all.tex").write_text(source, "ascii")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]


def test_words_stay_words_wherever_they_stand():
    assert "\x1b" not in render_text(EVERY_PLACE)
    assert r"\input" not in render_latex(EVERY_PLACE)
    assert "<img" not in render_html(EVERY_PLACE)
    assert "<img" not in (markdown := render_markdown(EVERY_PLACE))
    assert {line.replace(r"\|", "").count("|") for line in markdown.splitlines() if line.startswith("|")} == {5}


def test_mathematics_that_touches_is_one_formula():
    document = Document((Lines((("at ", EPS / 2, infix("="), number("5e-9"), "."),)),))
    assert render_text(document) == "at ε/2 = 5e-9."
    assert render_markdown(document) == r"at $\epsilon/2 = 5 \times 10^{-9}$."
    assert len(parsed(document).findall(".//math")) == 1


def test_letters_in_prose_are_set_as_mathematics_on_the_page():
    root = parsed(Document((Lines((("At ε = 0.1 it allows m = 37 & more.",),)),)))
    assert [letter.text for letter in root.iter("mi")] == ["ε", "m"]
    assert "".join(root.itertext()) == "At ε = 0.1 it allows m = 37 & more."
