"""Derivations as students write them, right and wrong: no false alarm, no missed slip, and each slip told once."""

import re
from pathlib import Path

import pytest

import pacsym

CASES = dict(
    re.findall(r"^=== (.*)\n((?:(?!=== ).*\n)*)", Path(__file__).with_name("derivations.txt").read_text("utf-8"), re.M)
)


@pytest.mark.parametrize("name", CASES)
def test_derivation(name):
    labels, text = CASES[name].split("---\n", 1)
    wrong = {int(line): words for line, words in re.findall(r"^! (\d+) ?(.*)", labels, re.M)}
    report = pacsym.check_steps(text)
    found = [step for step in report.steps if step.status == "wrong"]

    assert [step.line for step in found] == list(wrong), report.text()
    assert all(wrong[step.line] in step.reason and step.counterexample is not None for step in found), report.text()
    assert not [step for step in report.steps if step.status in ("unknown", "unreadable")], report.text()
    assert report.status == ("wrong" if wrong else "ok"), report.text()
    for line in re.findall(r"^\? (\d+)", labels, re.M):
        assert (int(line), "assumed") in [(step.line, step.status) for step in report.steps], report.text()
    for least in re.findall(r"^# (\d+)", labels, re.M):
        assert sum(step.status in ("ok", "wrong") for step in report.steps) >= int(least), report.text()
