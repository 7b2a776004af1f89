"""The problem file format: which keys there are, and what each means."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, get_args

from pacsym.calc.shapes import quotient, tidy, total
from pacsym.errors import InputError, TooLarge
from pacsym.notation.print import to_text
from pacsym.notation.read.reader import read_assumptions, read_term
from pacsym.numeric.evaluate import holds
from pacsym.problems.formulas import EULER, counting_range, least_mass
from pacsym.problems.parameters import is_whole, read_value
from pacsym.problems.problem import (
    BinomialProof,
    Guarantee,
    HoeffdingProof,
    Parameter,
    Problem,
    Proof,
    RegionFamily,
    RegionProof,
)
from pacsym.problems.toml_tables import Table, read_toml, type_word
from pacsym.terms import DELTA, EPS, Event, Formula, M, Node, Tail, Term, Var, variables

FORMAT_VERSION = 1
MAX_FAMILIES = 50
MAX_PARAMETERS = 12
MAX_NAME_CHARACTERS = 200
MAX_FORMULA_CHARACTERS = 10_000  # for all the formulas of a file together

_PROOF_KEYS = {
    "strips": ("name", "count", "mass", "premise"),
    "regions": ("name", "count", "mass", "premise"),
    "counting": ("count", "premise"),
    "hoeffding": ("count", "premise"),
    "binomial": ("sides", "constant", "premise"),
}
_TOP_KEYS = ("format", "title", "learner", "source", "guarantee", "parameters", *_PROOF_KEYS)
_RESERVED = {"eps": "the error", "delta": "the failure probability", "m": "the sample size", "e": "Euler's number"}


def parse_problem(text: str, name: str) -> Problem:
    """The problem as the file declares it: defaults are noted on its parameters, but not yet substituted."""
    top = read_toml(text, name)
    version = top.get("format", FORMAT_VERSION)
    if type(version) is not int or version != FORMAT_VERSION:
        top.refuse("format", f"this pacsym reads format {FORMAT_VERSION}, not {repr(version)[:20]}")
    top.allow_only(_TOP_KEYS)
    title = top.text("title", limit=MAX_NAME_CHARACTERS)
    if not title:
        top.refuse("title", "the title is empty")
    kinds = [key for key in top.values if key in _PROOF_KEYS]
    if not kinds:
        top.refuse(None, "there is no proof; add [[strips]], [[regions]], [counting], [hoeffding] or [binomial]")
    guarantee = top.text("guarantee", "excess" if kinds == ["hoeffding"] else "error")
    if guarantee not in get_args(Guarantee):
        top.refuse("guarantee", f"guarantee is one of {', '.join(get_args(Guarantee))}, not {guarantee[:40]!r}")
    chosen: Guarantee = get_args(Guarantee)[get_args(Guarantee).index(guarantee)]
    reader = _Declarations(top)
    proofs = tuple(reader.proof(kind, chosen) for kind in kinds)
    learner, source = top.text("learner", ""), top.text("source", "")
    return Problem(name, title, learner, source, reader.parameters, proofs, guarantee=chosen)


class _Declarations:
    """Reads the parameters of one file, and then its proofs in terms of them."""

    def __init__(self, top: Table) -> None:
        self._top = top
        self._characters = 0
        table = self._single("parameters") if "parameters" in top.values else replace(top, values={})
        if len(table.values) > MAX_PARAMETERS:
            table.refuse(None, f"a problem can have at most {MAX_PARAMETERS} parameters", TooLarge)
        self._names = {key: _parameter_name(table, key) for key in table.values}
        self._variables = [Var(name) for name in self._names.values()]
        self._words = [name for name in self._names.values() if len(name) > 1]
        if len(set(self._variables)) < len(self._variables):
            table.refuse(None, "two of these names spell the same parameter")
        self.parameters = tuple(self._parameter(table, key) for key in table.values)

    def proof(self, kind: str, guarantee: Guarantee) -> Proof:
        if kind == "strips" or kind == "regions":
            return self._region_proof("strips" if kind == "strips" else "regions")
        table = self._single(kind)
        _allow_only(table, _PROOF_KEYS[kind])
        premise = table.text("premise", "")
        if kind == "binomial":
            constant = self._term(table, "constant", []) if "constant" in table.values else EULER
            return BinomialProof(kind, self._term(table, "sides", self._variables), constant, premise)
        count = self._term(table, "count", [*self._variables, EPS])
        if kind == "hoeffding":
            return HoeffdingProof(kind, count, EPS if guarantee == "estimates" else EPS / 2, premise)
        return RegionProof(kind, "hypotheses", (RegionFamily("", count, EPS),), EPS, premise)

    def _region_proof(self, kind: Literal["strips", "regions"]) -> RegionProof:
        tables = self._top.tables(kind)
        if len(tables) > MAX_FAMILIES:
            self._top.refuse(kind, f"a proof can have at most {MAX_FAMILIES} families of {kind}", TooLarge)
        for table in tables:
            _allow_only(table, _PROOF_KEYS[kind])
        letters = [*self._variables, EPS]
        counts = [self._term(table, "count", letters, 1) for table in tables]
        equal_share = quotient([EPS], [total(counts)])
        families = tuple(
            RegionFamily(
                table.text("name", "", MAX_NAME_CHARACTERS),
                count,
                self._term(table, "mass", letters) if "mass" in table.values or kind == "regions" else equal_share,
            )
            for table, count in zip(tables, counts, strict=True)
        )
        premise = " ".join(filter(None, [table.text("premise", "") for table in tables]))
        return RegionProof(kind, kind, families, least_mass(families, self.parameters), premise)

    def _parameter(self, parameters: Table, key: str) -> Parameter:
        variable = Var(self._names[key])
        if not isinstance(parameters.values[key], dict):
            if type(parameters.values[key]) in (int, float):
                example = f'{key} = {{ meaning = "…", default = {parameters.values[key]} }}'
                parameters.refuse(key, f"say in quotes what {key} means; to give it a value too, write {example}")
            return Parameter(variable, parameters.text(key, limit=MAX_NAME_CHARACTERS), counting_range(variable))
        [table] = parameters.tables(key)
        table.allow_only(("meaning", "range", "default"))
        conditions = self._range(table, variable) if "range" in table.values else counting_range(variable)
        parameter = Parameter(variable, table.text("meaning", "", MAX_NAME_CHARACTERS), conditions)
        if "default" not in table.values:
            return parameter
        [value] = self._read(table, "default", lambda text: [read_value(text, parameter)])
        assert isinstance(value, Term)
        return replace(parameter, value=value)

    def _range(self, table: Table, variable: Var) -> tuple[Formula, ...]:
        nodes = self._read(table, "range", lambda text: read_assumptions(text, names=self._words, euler=True))
        self._require_letters(table, "range", nodes, self._variables)
        if variable not in variables(*nodes):
            table.refuse("range", f"the range of {variable.name} does not mention it")
        return tuple(node for node in nodes if isinstance(node, Formula))

    def _term(self, table: Table, key: str, letters: Sequence[Var], default: int | None = None) -> Term:
        [term] = self._read(table, key, lambda text: [read_term(text, names=self._words, euler=True)], default)
        assert isinstance(term, Term)
        self._require_letters(table, key, [term], letters)
        if key == "mass" and EPS not in variables(term) and EULER in term.walk():
            table.refuse(key, "e is Euler's number here; write eps or ε for the error")
        if key in ("count", "sides") and not variables(term) and not (holds(term >= 1, {}) and is_whole(term)):
            table.refuse(key, f"{key} must be a whole number, at least 1, not {to_text(term)[:60]}")
        return tidy(term)

    def _read(
        self, table: Table, key: str, read: Callable[[str], Sequence[Node]], default: int | None = None
    ) -> Sequence[Node]:
        value = table.get(key, default)
        if type(value) not in (str, int, float):
            table.refuse(key, f"{key} must be a number or a formula in quotes, not {type_word(value)}")
        text = str(value)
        if re.search(r"[\b\f\r]|[\t\n](?:imes|heta|au|frac|u\b)", text):  # "\frac" is a form feed, then "rac"
            table.refuse(key, "a backslash between double quotes is an escape; put LaTeX between single quotes, '…'")
        self._characters += len(text)
        if self._characters > MAX_FORMULA_CHARACTERS:
            table.refuse(
                key, f"the formulas are longer than the limit of {MAX_FORMULA_CHARACTERS:,} characters", TooLarge
            )
        try:
            nodes = read(text)
        except InputError as error:
            table.refuse(key, f"{key}: {error}", TooLarge if isinstance(error, TooLarge) else InputError)
        if any(isinstance(part, Event | Tail) for node in nodes for part in node.walk()):
            table.refuse(key, f"{key} cannot hold a probability")
        return nodes

    def _require_letters(self, table: Table, key: str, nodes: Sequence[Node], letters: Sequence[Var]) -> None:
        for variable in variables(*nodes):
            if variable in letters:
                continue
            if variable in (EPS, DELTA, M, *self._variables):
                table.refuse(key, f"{key} cannot depend on {variable.name}")
            declared = ", ".join(self._names) or "nothing"
            table.refuse(key, f"{key} uses {variable.name}, which is not declared; [parameters] declares {declared}")

    def _single(self, key: str) -> Table:
        first, *others = self._top.tables(key)
        if others:
            others[0].refuse(None, f"a problem can have only one [{key}] table")
        return first


def _allow_only(table: Table, keys: Sequence[str]) -> None:
    for key in table.values:
        if key in _TOP_KEYS:
            table.refuse(key, f"{key} belongs at the top of the file, before the first table")
    table.allow_only(keys)


def _parameter_name(table: Table, key: str) -> str:
    """The name of the variable: η and eta are one parameter."""
    if not re.fullmatch(r"[^\W\d_]\w{0,29}", key):
        table.refuse(key, f"{key[:40]!r} cannot name a parameter: use up to 30 letters and digits, a letter first")
    try:
        term = read_term(key)
    except InputError:
        term = None
    name = term.name if isinstance(term, Var) else key
    if name in _RESERVED:
        table.refuse(key, f"{key} cannot be a parameter: it is {_RESERVED[name]}")
    if name in ("ln", "log", "exp", "sqrt", "min", "max", "ceil", "floor", "abs"):
        table.refuse(key, f"{key} cannot be a parameter: it is a function")
    return name
