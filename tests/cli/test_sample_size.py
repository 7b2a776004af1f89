import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pacsym import InputError
from pacsym.cli.sample_size import command


def invoke(line):
    return CliRunner().invoke(command, line.split(), catch_exceptions=False)


def test_json_has_the_textbook_m_and_the_ladder(run):
    result = json.loads(run("m", "rectangle", "--eps", "0.05", "--delta", "0.05", "--json").stdout)
    assert (result["m"], result["method"], result["at_least"]) == ("351", "textbook", "153")
    assert [rung["m"] for rung in result["ladder"].values()] == ["351", "349", "153", "153"]


def test_a_method_past_its_limit_exits_2(run):
    done = run("m", "scenario", "--set", "k=10^7", "--eps", "0.1", "--delta", "0.1", "--method", "binomial")
    assert (done.returncode, done.stdout) == (2, "")
    assert "1,000,000" in done.stderr


def test_commas_and_repeats_make_lists():
    rows = json.loads(invoke("monomial --set n=9,max(16,2) --eps 0.01 --eps 0.1 --delta 0.01 --json").stdout)["rows"]
    assert [(row["parameters"]["n"], row["eps"], row["m"]) for row in rows] == [
        ("9", "1/100", "13492"),
        ("9", "1/10", "1350"),
        ("16", "1/100", "25827"),
        ("16", "1/10", "2583"),
    ]


def test_a_thousands_separator_is_not_silently_a_list():
    assert json.loads(invoke("rectangle --m 10,000 --delta 0.05 --json").stdout)["m"] == "10000"
    assert "read as a list" in invoke("rectangle --m 13,492 --delta 0.05").stderr
    assert invoke("rectangle --m 100,200 --delta 0.05").stderr == ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--eps 0,05 --delta 0.1", "with a point"),
        ("--eps 0.1", "exactly two of --eps"),
        ("--eps , --delta 0.1", "needs a value"),
        ("--eps 0.1 --delta 0.1 --json --format csv", "not both"),
        ("--eps 0.1 --delta 0.1 --explain --format csv", "no place"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        invoke(f"rectangle {options}")


@pytest.mark.parametrize(
    ("name", "start"),
    [("t.csv", "eps,delta,"), ("t.md", "**Axis"), ("t.tex", r"\begin"), ("t.json", "{"), ("t", "Axis")],
)
def test_the_file_name_chooses_the_format(tmp_path, name, start):
    CliRunner().invoke(command, ["rectangle", "--eps", "0.1", "--delta", "0.1", "-o", str(tmp_path / name)])
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_a_built_in_problem_loads_nothing_heavy():
    script = "import pacsym, sys; pacsym.sample_size('rectangle', eps=0.1, delta=0.1).text(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "pacsym.sizes.sample_size" in loaded
    assert not {"numpy", "hypothesis", "pacsym.prover.search.prover"} & set(loaded)
