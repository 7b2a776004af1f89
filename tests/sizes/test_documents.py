import csv
import subprocess

import pytest

from pacsym import sample_size


def test_the_working_of_a_lecturer():
    text = sample_size("monomial", n=9, eps=0.01, delta=0.01, method="textbook", explain=True).text()
    assert "1800 × 7.4955… = 13491.97…, so 13492" in text
    assert "at m = 13492: 0.00999986… < δ" in text
    assert "at m = 13491: 0.0100054… > δ" in text


def test_the_working_shows_a_tie_as_one():
    text = sample_size("threshold", eps=0.1, delta=0.81, method="union", explain=True).text()
    assert "= 2 exactly" in text
    assert "at m = 2: δ exactly" in text
    assert "at m = 1: 0.9 > δ" in text


def test_the_working_never_shows_a_near_miss_as_a_whole_number():
    near = sample_size("strips", k=4, eps=0.01, delta="0.00998965083", method="textbook", explain=True)
    assert "= 2397.0000000" in near.text()
    assert "so 2398" in near.text()


def test_the_working_tells_the_sides_apart_when_m_is_long():
    lines = sample_size("rectangle", eps="1e-100", delta=0.05, method="binomial", explain=True).to_dict()["explanation"]
    assert lines[-2].startswith("at this m: δ − ")
    assert lines[-1].startswith("at m − 1: δ + ")


def test_csv_has_every_input_and_answer():
    table = sample_size("box", d=[2, 10**6], eps=0.05, delta=0.05)
    small, large = csv.DictReader(table.csv().splitlines())
    inputs = {"d": "2", "eps": "0.05", "delta": "0.05"}
    answers = {"m_textbook": "351", "m_union": "349", "m_binomial": "153", "m_best": "153", "m_at_least": "153"}
    assert small == inputs | answers
    assert large["m_binomial"] == ""


def test_markdown_tables_keep_their_columns():
    rows = [
        line
        for line in sample_size("finite", H=973, eps=0.1, delta=0.05)._repr_markdown_().splitlines()
        if line.startswith("| ")
    ]
    assert len(rows) == 5
    assert {line.count("|") for line in rows} == {6}


def test_markdown_mathematics_has_no_space_beside_its_dollars():
    formulas = sample_size("rectangle", eps="1e-9", delta="2^-64", explain=True).markdown().split("$")[1::2]
    assert r"\delta = 2^{-64}" in formulas
    assert all(formula and formula == formula.strip() for formula in formulas)


@pytest.fixture
def awkward(tmp_path):
    path = tmp_path / "p.toml"
    path.write_text("title = 'R&D_1: 100% \\input{secret} $x$ <b>'\n[[strips]]\ncount = 5\n")
    return sample_size(path, eps=0.1, delta=0.1)


def test_a_title_stays_words(awkward):
    assert r"\input{" not in awkward.latex()
    assert "<b>" not in awkward.markdown()


def test_latex_compiles_with_no_package_and_no_overfull_line(program, tmp_path, awkward):
    results = [
        awkward,
        sample_size("monomial", n=9, eps=0.01, delta=0.01, explain=True),
        sample_size("rectangle", eps="1e-100", delta=0.05),
        sample_size("rectangle", m=100, eps=[0.05, "1/3"], explain=True),
        sample_size("finite", H=["2^32000000", 973], m=10**9, delta="1e-30"),
        sample_size("box", d=10**6, eps=0.05, delta=0.05),
    ]
    body = "\n\n".join(result.latex() for result in results)
    (tmp_path / "t.tex").write_text(
        f"\\documentclass{{article}}\\begin{{document}}\n{body}\n\\end{{document}}", "ascii"
    )
    argv = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "t.tex"]
    done = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout
    assert "Overfull" not in done.stdout
