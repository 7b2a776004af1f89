"""The gradebook as a file for a spreadsheet, and as the results.json that Gradescope reads from an autograder.

The first is the class file again, every row and column in its place, with the results in new columns on the right.
"""

import re
from collections.abc import Sequence
from typing import Any

from pacsym.gradebook.cells import folded
from pacsym.gradebook.delimited import write_delimited
from pacsym.gradebook.scoring import GradedRow
from pacsym.gradebook.submissions import ClassFile

_ADDED = ("verdict", "relation", "score", "needs review", "group", "feedback")


def as_delimited(source: ClassFile, results: Sequence[GradedRow], tabs: bool) -> bytes:
    """A file that came with semicolons or decimal commas goes back with them, for the spreadsheet that made it."""
    semicolons = source.table.separator == ";"
    comma = semicolons and any(re.fullmatch(r"\s*\d+,\d\d?", text) for row in source.table.rows for text in row)

    def shown(entry: str | float) -> str:
        return entry if isinstance(entry, str) else str(entry).replace(".", "," if comma else ".")

    rows, _ = _extended(source, results)
    return write_delimited(([*map(shown, row)] for row in rows), "\t" if tabs else ";" if semicolons else ",")


def as_workbook(source: ClassFile, results: Sequence[GradedRow]) -> bytes:
    from pacsym.gradebook.workbook import write_workbook

    rows, shift = _extended(source, results)
    for (row, column), value in source.table.values.items():
        rows[row + shift][column] = value
    for_review = [
        one.row + shift for one, result in zip(source.submissions, results, strict=True) if result.score is None
    ]
    return write_workbook(rows, source.table.sheet or "Gradebook", source.heading or 0, for_review)


def _extended(source: ClassFile, results: Sequence[GradedRow]) -> tuple[list[list[Any]], int]:
    """The rows, and how far down they moved: a file without a heading is given one."""
    width = max(map(len, source.table.rows))
    rows: list[list[Any]] = [[*row, *[""] * (width + len(_ADDED) - len(row))] for row in source.table.rows]
    for submission, result in zip(source.submissions, results, strict=True):
        score, review = ("", "yes") if result.score is None else (result.score, "")
        rows[submission.row][width:] = [
            result.status,
            result.relation or "",
            score,
            review,
            result.group,
            result.feedback,
        ]
    if source.heading is None:
        return [[*[""] * width, *_ADDED], *rows], 1
    rows[source.heading][width:] = _new_headings(source.table.rows[source.heading])
    return rows, 0


def _new_headings(existing: Sequence[str]) -> list[str]:
    """Canvas has a `score` of its own, and a gradebook may be graded again."""
    taken = set(map(folded, existing))
    names, attempt = list(_ADDED), 0
    while taken.intersection(names):
        attempt += 1
        names = [f"pacsym {name}" + (f" {attempt}" if attempt > 1 else "") for name in _ADDED]
    return names


def gradescope_results(rows: Sequence[GradedRow], full_marks: float) -> dict[str, Any]:
    """One test for each answer of one student. The lowest score counts, so that handing in several gains nothing.

    The format demands a number, so a submission that is left for a person is 0 for now, and says so first.
    """
    scores = [row.score for row in rows if row.score is not None]
    remarks = []
    if len(scores) < len(rows):
        remarks.append("NEEDS REVIEW: this could not be graded in full automatically, so the score is provisional.")
    if len(scores) > 1:
        remarks.append("Several answers were handed in, and the lowest score counts.")
    return {
        "score": min(scores, default=0),
        "output": " ".join(remarks) or "Graded automatically.",
        "output_format": "text",
        "tests": [_test(row, full_marks) for row in rows],
        "extra_data": {"needs_review": len(scores) < len(rows)},
    }


def _test(row: GradedRow, full_marks: float) -> dict[str, Any]:
    test = {"name": row.id, "output": row.feedback, "output_format": "text", "visibility": "visible"}
    if row.score is None:
        return {**test, "name": f"{row.id} (needs review)"}
    return {
        **test,
        "score": row.score,
        "max_score": full_marks,
        "status": "passed" if row.status == "valid" else "failed",
    }
