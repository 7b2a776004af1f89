"""The results.json that Gradescope reads from an autograder, which it runs on one student's submission at a time."""

from collections.abc import Sequence
from typing import Any

from pacsym.gradebook.scoring import GradedRow


def gradescope_results(rows: Sequence[GradedRow], full_marks: float) -> dict[str, Any]:
    """One test for each answer. The lowest score counts, so that handing in several gains nothing.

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
