"""The tasks that workers run: one answer, or one written derivation, to a judgement."""

from typing import TYPE_CHECKING

from pacsym.bounds.check import check
from pacsym.bounds.verdict import Verdict
from pacsym.errors import InputError
from pacsym.gradebook.judgement import Assignment, Judgement, Status
from pacsym.gradebook.phrases import without_stock_phrases
from pacsym.gradebook.table import one_line
from pacsym.notation.print import to_latex

if TYPE_CHECKING:
    from pacsym.written.report import Report

_LONGEST_MESSAGE = 300
_STATUS_OF_DERIVATION: dict[str, Status] = {"ok": "valid", "wrong": "invalid", "unknown": "unknown"}


def judge_answer(question: Assignment, answer: str) -> Judgement:
    try:
        return _judgement_of(_check(question, without_stock_phrases(answer)))
    except InputError as error:
        return _unreadable(error)


def judge_derivation(question: Assignment, text: str) -> Judgement:
    try:
        report = _check_steps(question, text)
    except InputError as error:
        return _unreadable(error)
    bound = _judgement_of(report.verdict) if report.verdict else Judgement("unknown", "")
    wrong = next((step for step in report.steps if step.status == "wrong"), None)
    notable = wrong or next((step for step in report.steps if step.status in ("unknown", "unreadable")), None)
    finding = _sentence(f"{notable.place.capitalize()} is {notable.status}: {notable.reason}") if notable else ""
    return Judgement(
        _STATUS_OF_DERIVATION[report.status],
        " ".join(filter(None, (finding, one_line(report.summary), bound.feedback))),
        bound.relation,
        bound.looseness,
        f"{notable.reason if notable else ''} {bound.canonical}" if report.verdict else "",
        hint=finding or bound.hint,
        latex=bound.latex,
        flawed=wrong is not None and bound.status == "valid",
    )


def require_answerable(question: Assignment, derivations: bool) -> None:
    """A fault in the problem or the options must stop the run, not make every student's answer unreadable."""
    (_check_steps if derivations else _check)(question, "m >= 0")


def _check_steps(question: Assignment, text: str) -> "Report":
    from pacsym.written.check_steps import check_steps

    given = {"eps": question.eps, "delta": question.delta}
    fixed = [f"{name} = {value}" for name, value in given.items() if value is not None]
    assume = [*question.assume, *fixed]
    return check_steps(text, question.problem, assume, rename=question.rename, parameters=question.parameters)


def _check(question: Assignment, answer: str) -> Verdict:
    return check(
        question.problem,
        answer,
        assume=question.assume,
        eps=question.eps,
        delta=question.delta,
        rename=question.rename,
        parameters=question.parameters,
    )


def _judgement_of(verdict: Verdict) -> Judgement:
    hint = _sentence(verdict.hints[0]) if verdict.hints and verdict.status != "valid" else ""
    feedback = f"{_sentence(verdict.feedback)} {hint}".rstrip()
    latex = to_latex(verdict.statement)
    return Judgement(verdict.status, feedback, verdict.relation, verdict.looseness, verdict.canonical, hint, latex)


def _unreadable(error: InputError) -> Judgement:
    return Judgement("unreadable", f"Could not be read: {_sentence(one_line(error.cause, _LONGEST_MESSAGE))}")


def _sentence(text: str) -> str:
    text = one_line(text)
    return text if text.endswith((".", "?", "…")) else f"{text}."
