"""What programs can rely on, as plain data. `python tests/released/surface.py > FILE` records it for a release."""

import inspect
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

import pacsym
import pacsym.explore
from pacsym.cli.group import commands

FILES = {
    "class.csv": "id,answer\na,(4/eps) ln(4/delta)\nb,(4/eps) ln(1/delta)\nc,\nd,(((\n",
    "work.tex": "$4e^{-m\\epsilon/4} \\le \\delta$\n$m \\ge \\frac{4}{\\epsilon}\\ln\\frac{1}{\\delta}$\n",
    "work.ipynb": json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": ["$1 + x \\le x$"]}]}),
    "one/work.tex": "$4e^{-m\\epsilon/4} \\le \\delta$\n$m \\ge \\frac{4}{\\epsilon}\\ln\\frac{4}{\\delta}$\n",
}
CERTIFICATE = Path(__file__).with_name("f29b16c") / "certificates" / "rectangle.json"

# Between them, these runs show every field that a command can print.
RUNS = {
    "list": ["list", "--json"],
    "derive": ["derive", "monomial", "--at", "eps=0.1,m=900,n=3,delta=0.1", "--json"],
    "confirm": ["confirm", "threshold", "--examples", "3", "--json"],
    "m": ["m", "monomial", "--set", "n=3", "--eps", "0.1", "--delta", "0.1", "--explain", "--json"],
    "m, table": ["m", "rectangle", "--eps", "0.1,0.2", "--delta", "0.1", "--json"],
    "m, for eps": ["m", "rectangle", "--m", "12", "--delta", "0.05", "--json"],
    "m, for delta": ["m", "rectangle", "--m", "300", "--eps", "0.1", "--method", "union", "--json"],
    "check, valid": ["check", "rectangle", "N >= (4/eps) ln(2/delta)", "--json"],
    "check, invalid": ["check", "rectangle", "(4/eps) ln(1/delta)", "--json"],
    "check, growth": ["check", "rectangle", "O(1/eps ln(1/delta))", "--json"],
    "steps": ["steps", "work.tex", "--problem", "rectangle", "--json"],
    "steps, notebook": ["steps", "work.ipynb", "--json"],
    "prove, proved": ["prove", "abs(x) + 1 - x <= abs(x) + exp(-x)", "--json"],
    "prove, refuted": ["prove", "(1-x)^m <= exp(-m x)", "--assume", "m >= 0", "--assume", "m integer", "--json"],
    "verify": ["verify", str(CERTIFICATE), "--json"],
    "grade": ["grade", "rectangle", "class.csv", "--json"],
    "grade, json file": ["grade", "rectangle", "class.csv", "--format", "json"],
    "grade, gradescope": ["grade", "rectangle", "one", "--format", "gradescope"],
    "simulate": ["simulate", "box", "--set", "d=1", "--eps", "0.1", "--delta", "0.1", "--m", "30", "--json"],
    "plot, failure": ["plot", "interval", "--kind", "failure", "--trials", "200", "-o", "p.svg", "--json"],
    "plot, ladder": ["plot", "interval", "--bound", "9 ln(2/delta)/eps", "-o", "p.svg", "--json"],
    "plot, sample": ["plot", "interval", "--kind", "sample", "-o", "p.svg", "--json"],
    "export": ["export", "threshold", "--json"],
}


def signatures():
    """For each public function and class, its parameters in order: name, kind and default."""
    found = {}
    for module in (pacsym, pacsym.explore):
        for name in sorted(set(module.__all__) - {"InputError"}):
            parameters = inspect.signature(getattr(module, name)).parameters.values()
            found[f"{module.__name__}.{name}"] = [
                f"{one.name} {one.kind.name} {'required' if one.default is one.empty else repr(one.default)}"
                for one in parameters
            ]
    return found


def members():
    """The public members of the classes in `pacsym.explore`."""
    classes = filter(inspect.isclass, (getattr(pacsym.explore, name) for name in pacsym.explore.__all__))
    return {kind.__name__: [name for name in dir(kind) if not name.startswith("_")] for kind in classes}


def flags():
    """For each command, its arguments in order, and each spelling of an option with how it takes its value."""
    context, found = click.Context(commands), {}
    for name in commands.list_commands(context):
        arguments, options = [], []
        for one in commands.get_command(context, name).params:
            need = "required" if one.required else "optional"
            if isinstance(one, click.Argument):
                arguments.append(need)
                continue
            takes = "flag" if one.is_flag else "values" if one.multiple else "value"
            options += [f"{spelling} {takes} {need}" for spelling in one.opts]
            options += [f"{one.opts[-1]}={choice}" for choice in getattr(one.type, "choices", ())]
        found[name] = {"arguments": arguments, "options": options}
    return found


def fields(value, path=""):
    """Each path through some JSON, with the type at its end. A certificate has a format of its own."""
    if isinstance(value, dict) and not path.endswith("certificate"):
        return {field for key, item in value.items() for field in fields(item, f"{path}.{key}")} | {f"{path} dict"}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{path}[]")} | {f"{path} list"}
    return {f"{path} {'number' if type(value) in (int, float) else type(value).__name__}"}


def printed(name):
    """The exit status of one of the runs, and the fields that it prints."""
    with tempfile.TemporaryDirectory() as folder:
        for file, text in FILES.items():
            Path(folder, file).parent.mkdir(exist_ok=True)
            Path(folder, file).write_text(text, encoding="utf-8")
        done = subprocess.run([sys.executable, "-m", "pacsym", *RUNS[name]], cwd=folder, capture_output=True)
    return {"status": done.returncode, "fields": sorted(fields(json.loads(done.stdout or "null")))}


if __name__ == "__main__":
    record = {"signatures": signatures(), "members": members(), "flags": flags()}
    os.write(1, json.dumps(record | {"runs": {name: printed(name) for name in RUNS}}, indent=1).encode() + b"\n")
