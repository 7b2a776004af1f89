"""What a person is shown of an answer: a heading, a table, notes and the working."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from pacsym.document import markup
from pacsym.document.markup import LONG_NUMBER, Marked, Rows, joined, mathematics, number, sign, words, written
from pacsym.notation.escaping import latex_text, markdown_text, terminal_text
from pacsym.notation.print import to_sympy_text
from pacsym.numeric.decimals import count_text, number_text
from pacsym.sizes.results import Rung, SampleSize, exact_text
from pacsym.terms import Pow, Var, integer_text

_MISSING = words("—")


@dataclass(frozen=True)
class Page:
    title: str  # the user's words
    setting: Marked
    rows: Rows
    paragraphs: Sequence[Sequence[Marked]]

    def text(self) -> str:
        paragraphs = ["\n".join(line.text for line in lines) for lines in self.paragraphs]
        return "\n\n".join([terminal_text(self.title) + self.setting.text, markup.text_table(self.rows), *paragraphs])

    def markdown(self) -> str:
        heading = f"**{markdown_text(self.title)}**{self.setting.markdown}"
        paragraphs = ["  \n".join(line.markdown.strip() for line in lines) for lines in self.paragraphs]
        return "\n\n".join([heading, markup.markdown_table(self.rows), *paragraphs])

    def latex(self) -> str:
        heading = rf"\textbf{{{latex_text(self.title)}}}{self.setting.latex}\par\medskip"
        table = "\n".join(
            [
                r"\begin{center}",
                heading,
                r"\small\renewcommand{\arraystretch}{1.4}",
                markup.latex_table(self.rows),
                r"\end{center}",
            ]
        )
        paragraphs = [
            "\n".join([r"\begin{flushleft}", " \\\\\n".join(map(_latex_line, lines)), r"\end{flushleft}"])
            for lines in self.paragraphs
        ]
        return "\n".join([table, *paragraphs])


def ladder_page(size: SampleSize) -> Page:
    rungs = list(size.ladder.values())
    values = [mathematics(Var(size.unknown)), *(_cell(rung.value) for rung in rungs)]
    columns = [
        [words("method"), *(words(rung.method) for rung in rungs)],
        [words("saving"), *map(_saving, rungs)],
        [words("proof"), *(words(rung.proof) for rung in rungs)],
        [words("condition"), *(mathematics(rung.condition) for rung in rungs)],
    ]
    if not any(cell.text for cell in columns[1][1:]):
        del columns[1]
    if any(len(cell.text) > LONG_NUMBER for cell in values):
        columns[-1] = values  # long numbers come last, and need the room that the conditions take
    else:
        columns.insert(1, values)
    notes = [*_remarks([size]), *_floor(size)]
    paragraphs = [notes] * bool(notes) + _working(size, words(""))
    return Page(size.title, _setting(_inputs(size), lead=" at "), list(zip(*columns, strict=True)), paragraphs)


def table_page(sizes: Sequence[SampleSize]) -> Page:
    first, inputs = sizes[0], [_inputs(size) for size in sizes]
    varying = [name for name, cell in inputs[0].items() if any(row[name] != cell for row in inputs)]
    head = [*(mathematics(Var(name)) for name in varying), *map(words, _answers(first))]
    body = [
        [*(row[name] for name in varying), *map(_cell, _answers(size).values())]
        for size, row in zip(sizes, inputs, strict=True)
    ]
    fixed = {name: cell for name, cell in inputs[0].items() if name not in varying}
    setting = words(": the least ") + mathematics(Var(first.unknown)) + _setting(fixed, lead=" at ")
    paragraphs: list[Sequence[Marked]] = [remarks] if (remarks := _remarks(sizes)) else []
    for size, row in zip(sizes, inputs, strict=True):
        paragraphs += _working(size, _setting({name: row[name] for name in varying}, lead=", at "))
    return Page(first.title, setting, [head, *body], paragraphs)


def csv_text(sizes: Sequence[SampleSize]) -> str:
    """Every input and every answer. A method that gives nothing leaves its cell empty."""

    def cells(size: SampleSize) -> dict[str, str]:
        parameters = {name: to_sympy_text(value).replace("**", "^") for name, value in size.parameters.items()}
        given = {name: number_text(value) for name, value in _given(size).items()}
        answers = {f"{size.unknown}_{name.replace(' ', '_')}": exact_text(one) for name, one in _answers(size).items()}
        return parameters | given | {name: text or "" for name, text in answers.items()}

    rows = [cells(size) for size in sizes]
    return markup.csv_table([list(rows[0]), *(list(row.values()) for row in rows)])


def _given(size: SampleSize) -> dict[str, Fraction | int]:
    return {name: getattr(size, name) for name in ("m", "eps", "delta") if name != size.unknown}


def _inputs(size: SampleSize) -> dict[str, Marked]:
    parameters = {name: replace(mathematics(value), is_number=True) for name, value in size.parameters.items()}
    return parameters | {name: _given_cell(value) for name, value in _given(size).items()}


def _given_cell(value: Fraction | int) -> Marked:
    term = written(value)
    return replace(mathematics(term), is_number=True) if isinstance(term, Pow) else number(number_text(value))


def _answers(size: SampleSize) -> dict[str, int | Decimal | None]:
    floor = {"at least": size.at_least} if size.hard_distribution else {}
    return {method: rung.value for method, rung in size.ladder.items()} | floor


def _setting(inputs: dict[str, Marked], lead: str) -> Marked:
    equations = joined(", ", (mathematics(Var(name)) + sign(" = ") + cell for name, cell in inputs.items()))
    return words(lead) + equations if inputs else equations


def _cell(value: int | Decimal | None) -> Marked:
    text = exact_text(value)
    return replace(_MISSING, is_number=True) if text is None else number(text)


def _saving(rung: Rung) -> Marked:
    if rung.saving is None or rung.method == "textbook":
        return words("")
    share = f"{100 * rung.saving:.1f}".replace("-", "−")
    text = ">99.9%" if rung.saving > 0.999 else "<0.1%" if 0 < rung.saving < 0.0005 else f"{share}%"
    return replace(words(text), is_number=True)


def _remarks(sizes: Sequence[SampleSize]) -> list[Marked]:
    """Each remark once, after the methods that it concerns."""
    methods: dict[str, dict[str, None]] = {}
    for rung in (rung for size in sizes for rung in size.ladder.values() if rung.remark):
        methods.setdefault(rung.remark, {})[rung.method] = None
    return [words(f"{', '.join(names)}: {remark}.") for remark, names in methods.items()]


def _floor(size: SampleSize) -> list[Marked]:
    best = size.ladder.get("best")
    if size.at_least is None or best is None:
        return []
    floor = integer_text(size.at_least) if size.at_least < 10**LONG_NUMBER else count_text(size.at_least)
    if size.at_least == best.value:
        subject = floor if size.at_least < 10**LONG_NUMBER else "The best"
        verdict = words(f"{subject} is the true least ") + sign("m") + ": a proof and a hard distribution meet there."
    else:
        verdict = words("The true least ") + sign("m") + " is at least " + number(floor) + ", and at most the best."
    if size.at_least == 1:
        return [verdict]
    return [verdict, words(f"Any fewer examples fail more often than δ, with {size.hard_distribution}.")]


def _working(size: SampleSize, setting: Marked) -> list[Sequence[Marked]]:
    """Each method's working, but the best's only where it is not one already shown."""
    firsts = {rung.working: rung for rung in reversed(list(size.ladder.values())) if rung.working}
    return [
        [
            words(f"{rung.method}, from the proof {rung.proof}") + setting + ":",
            *(words("  ") + one for one in rung.working),
        ]
        for rung in size.ladder.values()
        if firsts.get(rung.working) is rung
    ]


def _latex_line(line: Marked) -> str:
    indent = (len(line.text) - len(line.text.lstrip())) // 2
    return rf"\hspace*{{{indent}em}}" * bool(indent) + line.latex.strip()
