"""Every example in the README and in docs/ is run, a page at a time, in an empty folder.

A `console` block holds commands and their output, in which `...` stands for any text. A `pycon` block is a doctest.
A block marked `file=NAME` is saved under that name. Other blocks are not run.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(`{3,})(\w*)(?: file=(\S+))?\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
OUTSIDE_PROGRAMS = ("pdflatex", "coqc")


def matches(expected, output):
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else ".*".join(map(re.escape, line.rstrip().split("..."))) + r" *\n"
        for line in expected.rstrip("\n").split("\n")
    )
    return re.fullmatch(pattern, output.rstrip("\n") + "\n")


def run_console(block, folder, program):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, expected = example.replace("\\\n    ", " ").partition("\n")
        if command.split()[0] in OUTSIDE_PROGRAMS:
            program(command.split()[0])
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(command, shell=True, cwd=folder, env={**os.environ, "PATH": path}, **streams)
        output = done.stdout.decode()
        assert "Traceback" not in output, output
        if expected.strip():
            assert matches(expected, output), f"$ {command}\n{output}"
        else:
            assert done.returncode == 0, f"$ {command}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, program):
    monkeypatch.chdir(tmp_path)
    names = {}
    for _, language, name, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block, tmp_path, program)
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples, clear_globs=False).failed
            names = examples.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!http)([^)#\s]*)(?:#([^)]+))?\)", re.sub(r"`[^`]*`", "", prose)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_output_that_differs_is_noticed():
    assert matches("a ... c\n...\ne", "a b c\nd\ne\n")
    assert not matches("a ... c\n...\ne", "a b c\nd\nf\n")


def test_the_architecture_names_every_part_and_only_files_that_exist():
    page, package = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8"), ROOT / "pacsym"
    parts = [path.name + ("/" if path.is_dir() else "") for path in package.iterdir() if path.name[0] not in "_."]
    assert [part for part in parts if part != "py.typed" and f"`{part}`" not in page] == []
    files = re.findall(r"`(\w+/[\w/]+\.(?:py|v))`", page)
    assert [file for file in files if not (package / file).exists() and not (ROOT / file).exists()] == []
