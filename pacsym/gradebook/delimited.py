"""Reading and writing CSV and TSV."""

import contextlib
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from pacsym.errors import InputError
from pacsym.files import to_text
from pacsym.gradebook.cells import folded, is_formula, is_number
from pacsym.gradebook.headings import is_familiar
from pacsym.gradebook.table import MAX_CLASS_BYTES, Grid, require_size

_SEPARATORS = "\t;,|"
_LINES_SAMPLED = 200
_CHARACTERS_SAMPLED = 20_000
_NAMES_SAMPLED = 12
_NO_FIT = (False, 0, 0)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def read_delimited(data: bytes, name: str, encoding: str | None = None) -> Grid:
    require_size(name, max(data.count(b"\n"), data.count(b"\r")) - 1, 0)
    decoded = to_text(data, name, encoding)
    lines = io.StringIO(decoded.text, newline="").readlines()
    if lines and lines[0].startswith("```"):  # copied from a chat with its fence
        lines = ["\n" if re.fullmatch(r"```\w*\s*", line) else line for line in lines]
    declared = re.fullmatch(r'"?sep=(.)"?', lines[0].rstrip("\r\n"), re.IGNORECASE) if lines else None
    if declared:  # a line for Excel, which does not show it as a row
        lines = lines[1:]
    with _long_cells():
        separator = declared[1] if declared and declared[1] in _SEPARATORS else _separator(lines)
        rows: list[list[str]] = []
        widest = 0
        for row in _records(lines, separator, name, first_line=2 if declared else 1):
            require_size(name, len(rows), widest := max(widest, len(row)))
            rows.append(row)
    return Grid(rows, separator, guessed_encoding=decoded.guess)


def write_delimited(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles every ε."""
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(text: str) -> str:
    """An apostrophe before whatever a spreadsheet would run. A signed number and a lone dash run nothing."""
    start = text.strip()
    return f"'{text}" if start.startswith(_FORMULA_STARTS) and start != "-" and not is_number(start) else text


@contextlib.contextmanager
def _long_cells() -> Iterator[None]:
    """An overlong answer should cost its own row, not the file."""
    before = csv.field_size_limit(MAX_CLASS_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def _separator(lines: list[str]) -> str:
    """`csv.Sniffer` and clevercsv are misled by "Surname, Name" and by the commas and bars in formulas."""
    head = [line[:_CHARACTERS_SAMPLED] for line in lines[:_LINES_SAMPLED]]
    fits = {separator: _fit(_sample(head, separator)) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] > _NO_FIT else ","


def _sample(lines: list[str], separator: str) -> list[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [row for row in rows if "".join(row).strip()]


def _fit(rows: list[list[str]]) -> tuple[bool, int, int]:
    """For the likeliest heading: whether its names are known, how many rows are as wide, and how wide that is."""
    best = _NO_FIT
    for index, row in enumerate(rows):
        if len(row) > 1:
            known = sum(is_familiar(folded(text)) for text in row[:_NAMES_SAMPLED]) > 1
            best = max(best, (known, sum(len(other) == len(row) for other in rows[index:]), len(row)))
        if any(map(is_formula, row)):
            break
    return best


def _records(lines: list[str], separator: str, name: str, first_line: int) -> Iterator[list[str]]:
    spaced = all(f"{separator} " in line for line in lines[:_LINES_SAMPLED] if separator in line.rstrip()[:-1])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced)
    start = 0
    for row in reader:
        # Lenient reading forgives `"a" b`, but would let one stray quotation mark swallow the students below it.
        if reader.line_num > start + 1:
            try:
                next(
                    csv.reader(lines[start : reader.line_num], delimiter=separator, skipinitialspace=True, strict=True)
                )
            except csv.Error:
                raise InputError(
                    f"{name}, line {start + first_line}: a quotation mark opens a cell and is not closed at its end"
                ) from None
        start = reader.line_num
        yield row
