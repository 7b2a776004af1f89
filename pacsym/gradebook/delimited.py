"""Reading and writing CSV and TSV."""

import codecs
import contextlib
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from pacsym.errors import InputError
from pacsym.files import decode
from pacsym.gradebook.cells import folded, is_formula, is_number
from pacsym.gradebook.headings import is_familiar
from pacsym.gradebook.table import MAX_CLASS_BYTES, Table, require_size

_SEPARATORS = "\t;,|"
_LINES_SAMPLED = 200
_CHARACTERS_SAMPLED = 20_000
_NAMES_SAMPLED = 12
_NO_FIT = (False, 0, 0)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")

# What Excel's plain "CSV" is in one country or another. No mark tells them apart, but the mathematics does.
_LEGACY_ENCODINGS = ("cp1252", "cp1253", "mac_roman", "cp932", "gb18030", "cp949", "cp950")
_MATHEMATICS = re.compile(r"[/(*^][εδ](?![^\W\d_])|(?<![^\W\d_])[εδ][/)*^]|\bm ?[≥≧]|[≤≦] ?m\b")


def read_delimited(data: bytes, name: str, encoding: str | None = None) -> Table:
    require_size(name, max(data.count(b"\n"), data.count(b"\r")) - 1, 0)
    text, notes = _decoded(data, name, encoding)
    lines = io.StringIO(text, newline="").readlines()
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
    return Table(rows, separator, notes=notes)


def write_delimited(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles every ε."""
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(text: str) -> str:
    """An apostrophe before whatever a spreadsheet would run. A signed number and a lone dash run nothing."""
    start = text.strip()
    return f"'{text}" if start.startswith(_FORMULA_STARTS) and start != "-" and not is_number(start) else text


def _decoded(data: bytes, name: str, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    if encoding:
        try:
            return data.decode(encoding).lstrip("\ufeff"), ()
        except LookupError:
            raise InputError(f"{encoding!r} is not an encoding; try utf-8, cp1252 or shift_jis") from None
        except UnicodeError as error:
            raise InputError(f"{name} is not {encoding} text: {error}") from None
    if 0 < data.count(0) < len(data) / 20:  # too few for UTF-16: one student's stray NUL should cost one row
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig"), ()
    if not _is_legacy(data):
        return decode(data, name), ()
    readings = {}
    for candidate in _LEGACY_ENCODINGS:
        with contextlib.suppress(UnicodeDecodeError):
            readings[candidate] = data.decode(candidate)
    evidence = {candidate: len(_MATHEMATICS.findall(text)) for candidate, text in readings.items()}
    if _MATHEMATICS.search(data.decode("utf-8", "replace")):  # UTF-8 in part: any other reading garbles that part
        return decode(data, name), ()
    best = max(evidence, key=evidence.__getitem__)
    if not evidence[best] and best != "cp1252":
        raise InputError(f"cannot tell the encoding of {name}; save it as UTF-8, or name it with --encoding")
    return readings[best], (f"The file is not UTF-8 and was read as {best}. If names look wrong, use --encoding.",)


def _is_legacy(data: bytes) -> bool:
    if b"\0" in data or data.startswith((codecs.BOM_UTF8, b"%PDF-")):
        return False
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return True
    return False


@contextlib.contextmanager
def _long_cells() -> Iterator[None]:
    """An overlong answer should cost its own row, not the file."""
    before = csv.field_size_limit(MAX_CLASS_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def _separator(lines: list[str]) -> str:
    """`csv.Sniffer` is misled by title rows, and by the commas and bars that formulas are full of."""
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
