"""Problem files and certificates, as each release wrote them, open whole."""

import json
from pathlib import Path

import pytest

import pacsym

HERE = Path(__file__).parent


def named(path):
    return "/".join(path.relative_to(HERE).parts[::2])


@pytest.mark.parametrize("path", sorted(HERE.glob("*/problems/*.toml")), ids=named)
def test_a_problem_file_gives_the_bounds_that_it_gave(path):
    for proof, bound in json.loads(path.with_name("bounds.json").read_text(encoding="utf-8"))[path.stem].items():
        assert pacsym.derive(path, proof=proof).to_dict()["bound"] == bound


@pytest.mark.parametrize("path", sorted(HERE.glob("*/certificates/*.json")), ids=named)
def test_a_certificate_replays_every_step_and_exports(path):
    stored = json.loads(path.read_text(encoding="utf-8"))
    verified = pacsym.verify(path).to_dict()
    assert verified["steps"] == len(stored["steps"])
    assert [premise["name"] for premise in verified["premises"]] == [premise["name"] for premise in stored["premises"]]
    assert "Theorem claim" in pacsym.to_coq(path)


def test_a_problem_file_in_windows_1252_opens_although_its_bytes_are_other_signs_on_a_mac(tmp_path):
    text = 'title = "Grids of n² cells"\n[parameters]\nn = ""\n[counting]\ncount = "n² (n + 1)"\n'
    (tmp_path / "p.toml").write_bytes(text.encode("cp1252"))
    with pytest.warns(UserWarning, match="read as cp1252"):
        assert str(pacsym.derive(tmp_path / "p.toml", n=3).bound) == "log(36/delta)/eps"
