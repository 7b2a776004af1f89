"""The result of grading a class, and the forms in which it is shown and saved."""

import json
import os
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from pacsym.document.blocks import Document
from pacsym.document.result import Result
from pacsym.errors import InputError
from pacsym.files import write_atomically
from pacsym.gradebook.gradescope import gradescope_results
from pacsym.gradebook.judgement import Status
from pacsym.gradebook.rubric import Rubric
from pacsym.gradebook.scoring import GradedRow, Group
from pacsym.gradebook.spreadsheet import as_delimited, as_workbook
from pacsym.gradebook.submissions import ClassFile
from pacsym.gradebook.summary import summary

FORMATS = ("csv", "tsv", "xlsx", "json", "gradescope")


@dataclass(frozen=True)
class Gradebook(Result):
    """`rows` are in input order and `groups` commonest first. `notes` say how the file was read."""

    rows: list[GradedRow] = field(repr=False)
    groups: list[Group] = field(repr=False)
    _class: ClassFile = field(repr=False)
    _rubric: Rubric = field(repr=False)
    _source: Path | None

    @property
    def notes(self) -> list[str]:
        return list(self._class.notes)

    @property
    def counts(self) -> dict[str, int]:
        """How many rows have each status."""
        counts = Counter(row.status for row in self.rows)
        return {status: counts[status] for status in get_args(Status)}

    def to_dict(self) -> dict[str, Any]:
        return {
            "rows": [{**vars(row), "needs_review": row.score is None} for row in self.rows],
            "groups": [{key: value for key, value in vars(group).items() if key != "mathml"} for group in self.groups],
            "counts": self.counts,
            "points": dict(self._rubric.points),
            "notes": self.notes,
        }

    def document(self, in_full: bool = False) -> Document:
        return summary(self.groups, self.counts, self.notes, in_full)

    def __repr__(self) -> str:
        return f"<Gradebook of {len(self.rows)} rows in {len(self.groups)} groups>"

    def to_bytes(self, format: str = "csv") -> bytes:
        """The gradebook as the content of a file: csv, tsv, xlsx, json, or gradescope for its results.json."""
        _require_format(format)
        if format == "gradescope":
            return _json(gradescope_results(self.rows, self._rubric.full_marks))
        if format == "json":
            return _json({**self.to_dict(), "table": self._class.table.rows})
        if format == "xlsx":
            return as_workbook(self._class, self.rows)
        return as_delimited(self._class, self.rows, tabs=format == "tsv")

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write the whole file or nothing, and never over the input. The path's ending is the default format."""
        write_atomically(Path(path), self.to_bytes(output_format(Path(path), format, self._source)))


def output_format(path: Path, format: str | None, source: Path | None) -> str:
    """The format to write at this path. Callers ask before grading too, so that a refusal wastes no work."""
    if source is not None and source.exists():
        if path.exists() and path.samefile(source):
            raise InputError(f"{path} is the file being graded; give the gradebook another name")
        if source.is_dir() and path.resolve().is_relative_to(source.resolve()):
            raise InputError(f"{path} is inside the folder being graded; put the gradebook somewhere else")
    if not path.resolve().parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    ending = path.suffix.lower().lstrip(".")
    if format is None and ending not in FORMATS:
        raise InputError(f"cannot tell the format from the name {path}; end it in .csv, .tsv, .xlsx or .json")
    _require_format(format or ending)
    return format or ending


def _require_format(format: str) -> None:
    if format not in FORMATS:
        raise InputError(f"{format!r} is not a gradebook format; choose from {', '.join(FORMATS)}")


def _json(content: dict[str, Any]) -> bytes:
    return (json.dumps(content, ensure_ascii=False, indent=2) + "\n").encode(errors="replace")
