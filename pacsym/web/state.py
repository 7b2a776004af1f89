"""Everything that a page depends on, as the address holds it."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

OWN = "own"  # the choice of problem that stands for the text in `variant`
PROBLEM_FIELDS = ("problem", "variant", "set.")

_DEFAULTS = {
    "problem": "rectangle",
    "form": "success",
    "detail": "full",
    "eps": "0.05",
    "delta": "0.05",
    "against": "eps",
    "distribution": "uniform",
    "seed": "1",
    "variant": """\
title = "Hexagons with fixed side directions"
learner = "the tightest such hexagon around the positive examples"

# One table for each family of equal strips.
# Their masses must add up to at most eps.
[[strips]]
count = 6
mass = "eps/6"
""",
}


@dataclass(frozen=True)
class State:
    """Hashable, so that equal requests share their work. An empty field has its default."""

    fields: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, object]]) -> "State":
        """Of a field that comes twice the last counts, but a parameter keeps both values, to be refused."""
        texts = [(name, text.replace("\r\n", "\n")) for name, text in pairs if isinstance(text, str) and text.strip()]
        return cls(tuple(sorted({*dict(texts).items(), *(pair for pair in texts if pair[0].startswith("set."))})))

    def __getitem__(self, name: str) -> str:
        return dict(self.fields).get(name, _DEFAULTS.get(name, ""))

    def under(self, prefix: str) -> dict[str, str]:
        """The fields named `prefix` + something, by that something."""
        return dict(self.each_under(prefix))

    def each_under(self, prefix: str) -> list[tuple[str, str]]:
        return [(name.removeprefix(prefix), value) for name, value in self.fields if name.startswith(prefix)]

    def about(self, *names: str) -> "State":
        """The problem, and these fields."""
        kept = [(name, value) for name, value in self.fields if name in names or name.startswith(PROBLEM_FIELDS)]
        return State(tuple(field for field in kept if field[0] != "variant" or self["problem"] == OWN))

    def changed(self, **fields: str) -> "State":
        return State.of([*(pair for pair in self.fields if pair[0] not in fields), *fields.items()])

    def link(self, path: str) -> str:
        return f"{path}?{urlencode(self.fields)}" if self.fields else path
