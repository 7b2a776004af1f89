"""The report on a derivation: as data, as terminal text and as Markdown."""

from __future__ import annotations

import textwrap
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from pacsym.notation.escaping import markdown_text
from pacsym.written.step import RESTATES, START, Step

if TYPE_CHECKING:
    from pacsym.bounds.verdict import Verdict

_WIDTH = 110
_LABEL = 10


@dataclass(frozen=True)
class Report:
    rows: tuple[Step, ...]  # the steps and the starts, in the order of the text
    range: str
    notes: tuple[str, ...]
    verdict: Verdict | None = None
    verdict_place: str = ""
    verdict_fault: str = ""  # why a problem was named but no verdict was reached

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for step in self.rows if step.reason != START.reason)

    @property
    def starts(self) -> tuple[Step, ...]:
        """The goals and suppositions, which are no steps."""
        return tuple(step for step in self.rows if step.reason == START.reason)

    @property
    def status(self) -> Literal["ok", "wrong", "unknown"]:
        statuses: set[str] = {step.status for step in self.steps if not step.reason.startswith(RESTATES)}
        statuses |= {self.verdict.status} if self.verdict else set()
        if statuses & {"wrong", "invalid"}:
            return "wrong"
        return "unknown" if statuses & {"unknown", "unreadable"} or "ok" not in statuses or self.verdict_fault else "ok"

    @property
    def summary(self) -> str:
        counts = Counter(step.status for step in self.steps)
        tally = ", ".join(f"{counts[s]} {s}" for s in ("ok", "wrong", "assumed", "unknown", "unreadable") if counts[s])
        sentences = [f"Steps: {tally}." if tally else "No steps were found."]
        if tally and not counts["ok"] + counts["wrong"]:
            sentences.append("Nothing could be checked.")
        for status in ("wrong", "unknown", "unreadable", "assumed"):
            if places := list(dict.fromkeys(step.place for step in self.steps if step.status == status)):
                sentences.append(f"{status.capitalize()}: {_listed(places)}.")
        if self.verdict is not None:
            sentences.append(f"The final bound, in {self.verdict_place}, is {self.verdict.status}.")
        return " ".join(
            sentences + [f"No verdict on the final bound: {self.verdict_fault}."] * bool(self.verdict_fault)
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "summary": self.summary,
            "steps": [step.to_dict() for step in self.steps],
            "range": self.range,
            "notes": list(self.notes),
            "verdict": self.verdict and self.verdict.to_dict(),
        }

    def text(self) -> str:
        rows = self._rows()
        width = max((len(step.place) for _, step in rows), default=0) + 2
        lines = []
        for label, step in rows:
            lines.append(f"{step.place:{width}}{label:12}{step.statement}")
            for remark in (step.reason, step.evidence) if label != "start" else ():
                lines += _wrapped("", remark or "", width + 12)
        lines += [""] * bool(lines)
        for label, words in [("Range", self.range), *[("Note", note) for note in self.notes]]:
            lines += _wrapped(label, words, _LABEL)
        if self.verdict is not None:
            lines += ["", f"The final bound, in {self.verdict_place}:", self.verdict.text(), ""]
        return "\n".join(lines + _wrapped(self.status.capitalize(), self.summary, _LABEL))

    def _repr_markdown_(self) -> str:
        lines = [f"**{self.status.capitalize()}.** {markdown_text(self.summary)}", ""]
        lines += ["| Where | Status | Step | Why |", "|---|---|---|---|"] * bool(self._rows())
        for label, step in self._rows():
            shown = f"${_without_bars(step.latex)}$" if step.latex else markdown_text(step.statement)
            why = markdown_text("; ".join(filter(None, (step.reason, step.evidence))))
            lines.append(f"| {step.place} | {'**wrong**' if label == 'wrong' else label} | {shown} | {why} |")
        lines += ["", f"Judged for {markdown_text(self.range)}."] * bool(self.range)
        lines += [part for note in self.notes for part in ("", markdown_text(note))]
        return "\n".join(lines + (["", self.verdict._repr_markdown_()] if self.verdict else []))

    def _rows(self) -> list[tuple[str, Step]]:
        return [("start" if step.reason == START.reason else step.status, step) for step in self.rows]


def _listed(places: list[str]) -> str:
    if len(places) > 1 and all(place.startswith("line ") for place in places):
        return "lines " + ", ".join(place.removeprefix("line ") for place in places)
    return "; ".join(places)


def _wrapped(label: str, words: str, indent: int) -> list[str]:
    return textwrap.wrap(words, _WIDTH, initial_indent=label.ljust(indent), subsequent_indent=" " * indent)


def _without_bars(latex: str) -> str:
    """A bar would end the cell of a table, and a < could begin a tag."""
    return latex.replace("|", r"\vert ").replace("<", r"\lt ").replace(">", r"\gt ")
