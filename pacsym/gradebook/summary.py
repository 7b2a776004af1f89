"""The groups of equivalent answers, as a terminal and a notebook show them."""

import textwrap
from collections.abc import Mapping, Sequence

from pacsym.gradebook.scoring import Group
from pacsym.gradebook.table import one_line

_GROUPS_SHOWN = 40
_IDS_SHOWN = 5
_WIDTH = 100


def summary_text(groups: Sequence[Group], counts: Mapping[str, int], notes: Sequence[str]) -> str:
    lines = [_headline(groups, counts), *notes, "", f"Group   Rows  {'Verdict':<17}  {'Score':>6}  Answer"]
    indent = " " * 14
    for number, group in enumerate(groups[:_GROUPS_SHOWN], 1):
        answer = one_line(group.answer, _WIDTH - 41)
        lines.append(f"{number:>5}  {group.count:>5}  {_verdict(group):<17}  {_score(group):>6}  {answer}".rstrip())
        lines += textwrap.wrap(_remark(group), _WIDTH, initial_indent=indent, subsequent_indent=indent)
    return "\n".join([*lines, *_rest(groups)])


def summary_markdown(groups: Sequence[Group], counts: Mapping[str, int], notes: Sequence[str]) -> str:
    from pacsym.notation.escaping import markdown_text

    lines = [markdown_text(" ".join([_headline(groups, counts), *notes])), ""]
    lines += ["| Group | Rows | Verdict | Score | Answer | Remark |", "| --: | --: | :-- | --: | :-- | :-- |"]
    for number, group in enumerate(groups[:_GROUPS_SHOWN], 1):
        cells = (
            _verdict(group),
            _score(group),
            _typeset(group) or markdown_text(one_line(group.answer, 80)),
            markdown_text(_remark(group)),
        )
        lines.append(f"| {number} | {group.count} | {' | '.join(cells)} |")
    return "\n".join([*lines, *_rest(groups)])


def _typeset(group: Group) -> str | None:
    """A bar would end the cell of a table, and a < could begin a tag."""
    latex = group.latex and group.latex.replace("|", r"\vert ").replace("<", r"\lt ").replace(">", r"\gt ")
    return latex and f"${latex}$"


def _headline(groups: Sequence[Group], counts: Mapping[str, int]) -> str:
    tally = ", ".join(f"{count} {status}" for status, count in counts.items() if count)
    headline = f"{_some(sum(counts.values()), 'row')} in {_some(len(groups), 'group')}: {tally}."
    if waiting := counts["unknown"] + counts["unreadable"]:
        headline += f" {waiting} left for a person to score."
    return headline


def _verdict(group: Group) -> str:
    return f"valid, {group.relation}" if group.status == "valid" and group.relation != "unknown" else group.status


def _score(group: Group) -> str:
    return "review" if group.score is None else f"{group.score:.4g}"


def _remark(group: Group) -> str:
    """The likely slip, or what a person needs in order to decide. The gradebook has the whole feedback."""
    if group.score is not None:
        return group.hint
    ids = ", ".join(one_line(one, 40) for one in group.ids[:_IDS_SHOWN])
    return f"{group.feedback} ({ids}{', …' * (group.count > _IDS_SHOWN)})"


def _rest(groups: Sequence[Group]) -> list[str]:
    rest = groups[_GROUPS_SHOWN:]
    rows = sum(group.count for group in rest)
    return ["", f"The gradebook has {_some(len(rest), 'more group')}, with {_some(rows, 'row')}."] if rest else []


def _some(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
