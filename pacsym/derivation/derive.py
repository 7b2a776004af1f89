"""`derive`: a problem's bound, with the checked steps that lead to it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from pacsym.calc.calc import Link
from pacsym.calc.order import relation
from pacsym.derivation.forms import Detail, Form, work_out
from pacsym.derivation.page import compose, reason, solved_lines
from pacsym.derivation.polynomial import PolynomialVerdict, polynomial_verdict
from pacsym.derivation.slack import Evaluation, evaluate, read_point
from pacsym.document.blocks import Page, explained
from pacsym.document.latex import page_latex
from pacsym.document.markdown import page_markdown
from pacsym.document.text import page_text
from pacsym.errors import InputError
from pacsym.kernel.certificate import to_certificate
from pacsym.kernel.theorem import Premise, Theorem
from pacsym.notation.print import range_text, to_sympy_text, to_text
from pacsym.problems.library import load_problem
from pacsym.problems.methods import argue, require_sound
from pacsym.problems.problem import Problem
from pacsym.prover.search.prover import NotProved
from pacsym.terms import Formula, Iff
from pacsym.terms.ordinary import to_sympy


@dataclass(frozen=True)
class Step:
    """A link of the chain, or the passage from one line to the next while solving for m."""

    rule: str
    statement: Formula  # true, within the theorem's range, wherever the conditions are
    conditions: tuple[Formula, ...]
    reason: str
    text: str
    latex: str

    @property
    def left(self) -> Any:
        """The left side in ordinary sympy: an expression in the chain, and an inequality while solving."""
        return to_sympy(self.statement.args[0])

    @property
    def right(self) -> Any:
        return to_sympy(self.statement.args[1])


@dataclass(frozen=True, repr=False)
class Derivation:
    problem: Problem
    proof: str
    steps: tuple[Step, ...]
    theorem: Theorem
    polynomial: PolynomialVerdict
    page: Page = field(compare=False)  # what each format sets, the web page included
    _evaluation: Evaluation | None = field(compare=False)

    @property
    def bound(self) -> Any:
        """The f of m ≥ f, in ordinary sympy."""
        return to_sympy(self.theorem.claim.args[0].right)

    @property
    def premises(self) -> tuple[Premise, ...]:
        return self.theorem.premises

    def text(self) -> str:
        return page_text(self.page)

    def markdown(self) -> str:
        return page_markdown(self.page)

    def latex(self, standalone: bool = False) -> str:
        """A fragment to paste into notes, or with `standalone` a whole document."""
        return page_latex(self.page, standalone)

    def to_dict(self) -> dict[str, Any]:
        typesetter, above, growth = self.page.typesetter, self.polynomial.above, self.polynomial.theorem
        values = {line.step: line.value for line in self._evaluation.lines} if self._evaluation else {}
        return {
            "problem": self.problem.name,
            "title": self.problem.title,
            "proof": self.proof,
            "bound": to_sympy_text(self.theorem.claim.args[0].right),
            "theorem": typesetter.text_math(self.theorem.claim),
            "range": range_text(self.theorem.assumptions),
            "premises": [{"name": premise.name, "text": premise.text} for premise in self.premises],
            "steps": [
                {
                    "rule": step.rule,
                    "reason": step.reason,
                    "text": step.text,
                    "latex": step.latex,
                    "conditions": [typesetter.text_math(condition) for condition in step.conditions],
                    "value": values.get(number),
                }
                for number, step in enumerate(self.steps, 1)
            ],
            "polynomial": {
                "status": self.polynomial.status,
                "above": None if above is None else to_sympy_text(above),
                "certificate": None if growth is None else to_certificate(growth),
            },
            "certificate": to_certificate(self.theorem),
        }

    def __repr__(self) -> str:
        return f"<Derivation of {self.problem.name}: {to_text(self.theorem.claim.args[0])}>"

    def _repr_markdown_(self) -> str:
        return self.markdown()


def derive(
    problem: str | os.PathLike[str] | Problem,
    *,
    proof: str | None = None,
    form: Form = "success",
    strict: bool = False,
    detail: Detail = "full",
    at: str | Mapping[str, object] | None = None,
    parameters: Mapping[str, object] | None = None,
    **values: object,
) -> Derivation:
    """Derive a problem's bound on m, each step checked by the kernel.

    `proof` names one of the problem's proofs. `form` is "success" or "failure", and `detail` is "full" or "brief".
    `strict` solves for m with < in place of ≤. `at`, such as {"eps": 0.05, "m": 351}, adds the value of each line.
    Other keywords, or `parameters`, give values to the problem's parameters.
    """
    for name, given, choices in (("form", form, get_args(Form)), ("detail", detail, get_args(Detail))):
        if given not in choices:
            raise InputError(f"{name} is {' or '.join(choices)}, not {given!r}")
    loaded = load_problem(problem, {**(parameters or {}), **values})
    chosen = loaded.proof_named(proof)
    point = None if at is None else read_point(loaded, at)
    if not loaded.builtin:
        require_sound(loaded)
    try:
        argument = argue(loaded, chosen)
        worked = work_out(argument, form, strict, detail)
    except NotProved as gap:
        needed = to_text(gap.formula)[:300]
        raise InputError(f"{loaded.name}: the proof needs {needed}, and pacsym could not prove that") from None
    verdict = polynomial_verdict(argument)
    evaluation = None if point is None else evaluate(worked, form, point)
    page = compose(loaded, chosen, worked, verdict, detail, evaluation.blocks() if evaluation else [])
    steps = [_step(link, relation(link.proof), page) for link in worked.chain]
    steps += [_step(link, Iff(*solved_lines(link)), page) for link in worked.solving]
    return Derivation(loaded, chosen.name, tuple(steps), worked.theorem, verdict, page, evaluation)


def _step(link: Link, statement: Formula, page: Page) -> Step:
    typesetter = page.typesetter
    sentence = typesetter.text(explained(reason(link), link.remark))
    text, latex = typesetter.text_math(statement), typesetter.latex_math(statement)
    return Step(link.rule, statement, link.conditions, sentence, text, latex)
