"""From outcomes to scored rows, and the groups of equivalent answers."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pacsym.gradebook.outcome import Outcome, Status
from pacsym.gradebook.rubric import Rubric
from pacsym.gradebook.submissions import Submission

_BLANK = Outcome("blank", "No answer was given.")


@dataclass(frozen=True)
class Row:
    """One student's result. `score` is None where a person must decide; `group` counts from 1."""

    id: str
    answer: str
    status: Status
    relation: str | None
    score: float | None
    feedback: str
    group: int


@dataclass(frozen=True)
class Group:
    """Answers that one decision covers. `answer` is the commonest way of writing them, and `latex` its reading."""

    count: int
    answer: str
    status: Status
    relation: str | None
    score: float | None
    feedback: str
    hint: str
    latex: str | None
    ids: list[str]


def score_class(
    submissions: Sequence[Submission], outcomes: Mapping[str, Outcome], rubric: Rubric
) -> tuple[list[Row], list[Group]]:
    """The rows in input order, and the groups with the largest first."""
    members: dict[tuple[object, ...], list[tuple[int, Outcome]]] = defaultdict(list)
    for index, submission in enumerate(submissions):
        outcome = Outcome("unreadable", submission.fault) if submission.fault else outcomes.get(submission.text, _BLANK)
        members[rubric.kind(outcome), outcome.status, outcome.relation, _identity(submission, outcome)].append(
            (index, outcome)
        )

    rows: dict[int, Row] = {}
    groups = []
    for number, group in enumerate(sorted(members.values(), key=len, reverse=True), 1):
        for index, outcome in group:
            rows[index] = _row(submissions[index], outcome, rubric, number)
        spellings = Counter(rows[index].answer for index, _ in group)
        index, outcome = max(group, key=lambda member: spellings[rows[member[0]].answer])
        row, ids = rows[index], [rows[index].id for index, _ in group]
        verdict = (row.status, row.relation, row.score, row.feedback)
        hint = _looseness_remark(outcome, rubric) or outcome.hint
        groups.append(Group(len(ids), row.answer, *verdict, hint, outcome.latex, ids))
    return [rows[index] for index in range(len(submissions))], groups


def _identity(submission: Submission, outcome: Outcome) -> str:
    if outcome.status == "blank" or (outcome.status == "valid" and outcome.relation == "same"):
        return ""  # all are proved equivalent to the derived bound, however they are written
    return outcome.canonical or " ".join((submission.text or submission.typed).split())


def _row(submission: Submission, outcome: Outcome, rubric: Rubric, group: int) -> Row:
    kind = rubric.kind(outcome)
    feedback = f"{outcome.feedback} {_looseness_remark(outcome, rubric)}".rstrip()
    score = None if kind is None else rubric.points[kind]
    return Row(submission.id, submission.typed, outcome.status, outcome.relation, score, feedback, group)


def _looseness_remark(outcome: Outcome, rubric: Rubric) -> str:
    if rubric.kind(outcome) != "too-loose":
        return ""
    return f"It is too loose for full marks: more than {rubric.too_loose:g} times the derived bound."
