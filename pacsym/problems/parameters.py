"""Giving a problem's parameters their values."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from pacsym.calc.shapes import tidy
from pacsym.errors import InputError
from pacsym.notation.print import range_text, to_text
from pacsym.notation.read.numbers import read_number
from pacsym.notation.read.reader import read_term
from pacsym.numeric.evaluate import exact_value, holds
from pacsym.problems.formulas import least_mass
from pacsym.problems.problem import BinomialProof, HoeffdingProof, Parameter, Problem, Proof, RegionFamily
from pacsym.terms import Add, Formula, Mul, Neg, Num, Pow, Term, Var, Whole, variables

_NOT_PARAMETERS = {"eps": "eps", "epsilon": "eps", "ε": "eps", "delta": "delta", "δ": "delta", "m": "m"}


def with_values(problem: Problem, given: Mapping[str, object]) -> Problem:
    """The problem with these values, and those that it had, standing in the place of their parameters."""
    declared = problem.declared or problem
    values = {p.variable: p.value for p in problem.parameters if p.value is not None}
    for name, value in given.items():
        parameter = _parameter_named(declared, name)
        if isinstance(value, str) and re.search(r"[,; ]\s*\w+\s*=", value[:200]):
            raise InputError(f"{name} takes one number, not {value[:40]!r}; give each parameter its own --set")
        values[parameter.variable] = read_value(value, parameter)
    if not values:
        return problem

    def substituted(term: Term) -> Term:
        return tidy(term.substitute(values))

    parameters = tuple(_settled(parameter, values) for parameter in declared.parameters)
    proofs = tuple(_substituted_proof(proof, substituted, parameters) for proof in declared.proofs)
    runs = declared.runs and replace(declared.runs, size=substituted(declared.runs.size))
    return replace(declared, parameters=parameters, proofs=proofs, runs=runs, declared=declared)


def require_values(problem: Problem) -> None:
    """Refuse a problem in which some parameters are still letters, naming them all."""
    names = {parameter.variable.name: parameter.meaning for parameter in problem.open_parameters}
    if names:
        wanted = " and ".join(name + f" ({meaning})" * bool(meaning) for name, meaning in names.items())
        options, keywords = " ".join(f"--set {name}=…" for name in names), ", ".join(f"{name}=…" for name in names)
        raise InputError(f"{problem.name} needs a value for {wanted}: add {options}, or {keywords} in Python")


def read_value(value: object, parameter: Parameter) -> Term:
    """A value that lies in the parameter's range, as far as that does not depend on other parameters."""
    term = tidy(read_number(value, parameter.variable.name))
    _settled(parameter, {parameter.variable: term})
    return term


def is_whole(term: Term) -> bool:
    """Whether a term without variables is certainly an integer. 2^32000000 is, by its form."""
    if isinstance(term, Num):
        return term.exponent >= 0 or term.value.denominator == 1
    if (value := exact_value(term, {})) is not None:
        return value.denominator == 1
    if isinstance(term, Pow) and not holds(term.args[1] >= 0, {}):
        return False
    return all(map(is_whole, term.args)) if isinstance(term, Add | Mul | Neg | Pow) else bool(holds(Whole(term), {}))


def _parameter_named(problem: Problem, name: str) -> Parameter:
    by_name = {parameter.variable.name: parameter for parameter in problem.parameters}
    if name not in by_name:
        with suppress(InputError):  # |H| and η are spellings of H and eta
            if isinstance(term := read_term(name), Var) and term.name in by_name:
                return by_name[term.name]
        if name in _NOT_PARAMETERS:
            option = _NOT_PARAMETERS[name]
            ways = f"give it with --{option} ({option}= in Python), or to derive with --at"
            raise InputError(f"{name} is not a parameter: {ways}")
        has = f"its parameters are: {', '.join(by_name)}" if by_name else "it has none"
        raise InputError(f"{problem.name} has no parameter {str(name)[:40]!r}; {has}")
    return by_name[name]


def _settled(parameter: Parameter, values: Mapping[Var, Term]) -> Parameter:
    """The parameter with its value, and with those of its conditions that the values leave open."""
    remaining: list[Formula] = []
    for condition in parameter.conditions:
        instance = condition.substitute(values)
        if variables(instance):
            remaining.append(instance)
        elif not (is_whole(instance.args[0]) if isinstance(instance, Whole) else holds(instance, {})):
            given = ", ".join(f"{v.name} = {to_text(values[v])[:60]}" for v in variables(condition))
            raise InputError(f"{given} is out of range: {range_text(parameter.conditions)}")
    return replace(parameter, conditions=tuple(remaining), value=values.get(parameter.variable))


def _substituted_proof(proof: Proof, substituted: Callable[[Term], Term], parameters: tuple[Parameter, ...]) -> Proof:
    if isinstance(proof, BinomialProof):
        return replace(proof, sides=substituted(proof.sides))
    if isinstance(proof, HoeffdingProof):
        return replace(proof, count=substituted(proof.count))
    families = tuple(RegionFamily(f.name, substituted(f.count), substituted(f.mass)) for f in proof.families)
    return replace(proof, families=families, least_mass=least_mass(families, parameters))
