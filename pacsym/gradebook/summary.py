"""The groups of equivalent answers, as a document."""

from collections.abc import Mapping, Sequence

from pacsym.document.blocks import Block, Document, Field, Lines, Table, TableRow, as_cells
from pacsym.document.words import Code, Sign, Strong, counted, number
from pacsym.gradebook.scoring import Group
from pacsym.gradebook.table import one_line

_IDS_SHOWN = 5
_GROUPS_SHOWN, _ANSWER_SHOWN = 40, 60
_GROUPS_IN_FULL, _ANSWER_IN_FULL = 100, 200


def summary(groups: Sequence[Group], counts: Mapping[str, int], notes: Sequence[str], in_full: bool) -> Document:
    """`in_full` gives each group its whole feedback and all its ids, for a reader who has no file beside it."""
    most = _GROUPS_IN_FULL if in_full else _GROUPS_SHOWN
    rows = tuple(_row(place, group, in_full) for place, group in enumerate(groups[:most], 1))
    lead = Lines(tuple((line,) for line in (_headline(groups, counts), *notes)))
    blocks: list[Block] = [lead, Table(as_cells("Group", "Rows", "Verdict", "Score", "Answer"), rows)]
    if rest := groups[most:]:
        more = f"{counted(len(rest), 'more group')}, with {counted(sum(group.count for group in rest), 'row')}"
        blocks.append(Lines(((f"The gradebook has {more}.",),)))
    return Document(tuple(blocks))


def _row(place: int, group: Group, in_full: bool) -> TableRow:
    typed = one_line(group.answer, _ANSWER_IN_FULL if in_full else _ANSWER_SHOWN)
    answer = Sign(typed, group.latex, group.mathml) if group.latex and group.mathml else Code(typed)
    verdict = f"valid, {group.relation}" if group.status == "valid" and group.relation != "unknown" else group.status
    score = "review" if group.score is None else number(f"{group.score:.4g}")
    cells = as_cells(number(str(place)), number(str(group.count)), Strong(verdict), score, answer)
    remark = group.feedback if in_full else _remark(group)
    details = (Field("Who", (", ".join(group.ids),)), Field("As typed", (Code(group.answer),))) if in_full else ()
    return TableRow(cells, ((remark,),) if remark else (), group.status, details)


def _headline(groups: Sequence[Group], counts: Mapping[str, int]) -> str:
    tally = ", ".join(f"{count} {status}" for status, count in counts.items() if count)
    headline = f"{counted(sum(counts.values()), 'row')} in {counted(len(groups), 'group')}: {tally}."
    if waiting := counts["unknown"] + counts["unreadable"]:
        headline += f" {waiting} left for a person to score."
    return headline


def _remark(group: Group) -> str:
    """The likely slip, or what a person needs in order to decide. The gradebook has the whole feedback."""
    if group.score is not None:
        return group.hint
    ids = ", ".join(one_line(one, 40) for one in group.ids[:_IDS_SHOWN])
    return f"{group.feedback} ({ids}{', …' if group.count > _IDS_SHOWN else ''})"
