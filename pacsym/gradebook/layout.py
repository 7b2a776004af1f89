"""Where things are in a class file: the heading row, the students' rows, and the rows that are neither."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from pacsym.errors import InputError
from pacsym.gradebook import headings
from pacsym.gradebook.cells import folded, is_formula, is_number
from pacsym.gradebook.columns import Column, answer_column, columns_of, id_columns, named_column
from pacsym.gradebook.table import Grid, cell

_ROWS_SEARCHED = 50
_UNIT = re.compile(r"\(.*\)|\[.*\]|[-:%\s]*")  # what a second row of headings holds


@dataclass(frozen=True)
class ClassLayout:
    heading: int | None
    answers: Column
    ids: list[Column]
    students: list[int]
    others: list[int]  # rows below the heading that are neither blank nor a student's


def find_layout(
    table: Grid, name: str, column: str | int | None, id_column: str | int | None, numbers_count: bool
) -> ClassLayout:
    rows = table.rows
    filled = [index for index, row in enumerate(rows) if "".join(row).strip()]
    if not filled:
        raise InputError(f"{name} is empty")
    wanted = {folded(text) for text in (column, id_column) if isinstance(text, str) and not text.isdigit()}
    heading, body = _split(rows, filled, wanted)
    if not body:
        raise InputError(f"{name} has a heading but no answers below it")

    names = [] if heading is None else rows[heading]
    widest = max(len(rows[index]) for index in body)
    if not table.separator:  # a workbook's rows end at their last filled cell
        names = [*names, *[""] * (widest - len(names))]
    columns = columns_of(names, [rows[index] for index in body])
    ids = [] if id_column is None else [named_column(columns, id_column, "id_column")]
    if column is None:
        answers = answer_column([one for one in columns if one not in ids] or columns, numbers_count)
    else:
        answers = named_column(columns, column, "column")
    ids = ids or id_columns([one for one in columns if one != answers])

    others = _not_students(rows, body, names, answers, ids)
    return ClassLayout(heading, answers, ids, [index for index in body if index not in others], sorted(others))


def _split(rows: list[list[str]], filled: list[int], wanted: set[str]) -> tuple[int | None, list[int]]:
    """The heading row, if there is one, and the rows below it."""
    top = filled[:_ROWS_SEARCHED]
    widths = {index: sum(bool(text.strip()) for text in rows[index]) for index in top}
    widest = max(widths.values())
    familiar = {index: _familiarity(rows[index], wanted) for index in top}
    first = next((index for index in top if not familiar[index] and _holds_answer(rows[index], widest)), None)
    above = [index for index in top if first is None or index < first]
    if first is not None:  # students who gave no formula may come before the first who did
        while above and not familiar[above[-1]] and _alike(rows[above[-1]], rows[first]):
            first = above.pop()

    candidates = [index for index in above if familiar[index] or 2 * widths[index] > widest or len(rows[index]) == 1]
    if first is not None:
        candidates = [index for index in candidates if familiar[index] or widths[index] > 1 or widths[first] == 1]
        if not candidates:
            return None, [index for index in filled if index >= first]

    def likelihood(index: int) -> tuple[bool, int, int, int]:
        after_gap = index if index - 1 not in widths else -index  # details of the export end with a blank row
        return 2 * widths[index] >= widest and familiar[index] > 0, familiar[index], widths[index], after_gap

    heading = max(candidates or above, key=likelihood)
    return heading, [index for index in filled if index > heading]


def _familiarity(row: Sequence[str], wanted: set[str]) -> int:
    names = [folded(text[:1000]) for text in row]
    known = [name for name in names if name in wanted or headings.is_familiar(name)]
    if len(known) == 1 and (headings.matches(headings.BOOKKEEPING, known[0]) or any(map(is_formula, row))):
        return 0  # "Date, 2026-10-17" above the table, or a student whose id is "student"
    return len(known)


def _holds_answer(row: Sequence[str], widest: int) -> bool:
    """A formula alone on its row, above a wider table, is a title."""
    return any(map(is_formula, row)) and (widest < 3 or sum(bool(text.strip()) for text in row) > 1)


def _alike(row: Sequence[str], student: Sequence[str]) -> bool:
    """Whether the rows have ids, dates or numbers of one shape in some column."""
    shapes = ((re.sub(r"\d+", "0", one), re.sub(r"\d+", "0", other)) for one, other in zip(row, student, strict=False))
    return any("0" in one and one == other for one, other in shapes)


def _not_students(
    rows: list[list[str]], body: list[int], names: Sequence[str], answers: Column, ids: Sequence[Column]
) -> set[int]:
    others = {index for index in body if names and rows[index] == names}  # files joined end to end
    for position, index in enumerate(body[:3]):
        if any(headings.matches(headings.POINTS_POSSIBLE, folded(text)) for text in rows[index][:2]):
            others.update(above for above in body[:position] if not cell(rows[above], 0).strip())
            others.add(index)
    if all(_UNIT.fullmatch(text.strip()) and not is_formula(text) for text in rows[body[0]]):
        others.add(body[0])
    return others.union(takewhile(lambda index: _is_summary(rows[index], answers, ids), reversed(body)))


def _is_summary(row: Sequence[str], answers: Column, ids: Sequence[Column]) -> bool:
    """A row of totals or averages: one label and some numbers. In a language not listed, it must have no id."""
    words = [text for text in row if any(map(str.isalpha, text))]
    if len(words) != 1:
        return False
    if headings.matches(headings.SUMMARY_ROW, folded(words[0])):
        return words[0] != cell(row, answers.index) or not ids
    blank = all(cell(row, column.index).strip() in ("", "-") for column in (answers, *ids))
    return bool(ids) and blank and any(map(is_number, row))
