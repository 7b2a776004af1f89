"""A finished plot, and the look that all plots share: large type, and lines told apart by dashes as well as colour."""

import io
import math
import os
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.mathtext import MathTextParser

from pacsym.document.words import number
from pacsym.errors import InputError
from pacsym.files import write_atomically
from pacsym.notation.print import to_latex, to_text
from pacsym.numeric.decimals import rounded, to_fmpq
from pacsym.terms import Node

INK, GREY, BLUE, RED, GREEN, GOLD = "#1c1b19", "#77736b", "#1f5c99", "#b3402a", "#2a7a55", "#a87a10"
LINE_STYLES: tuple[dict[str, Any], ...] = (
    {"color": "#86b0d9", "linestyle": "-", "linewidth": 4.5},  # pale and wide: the next line often lies on it
    {"color": RED, "linestyle": (0, (5, 3))},
    {"color": GREEN, "linestyle": (0, (6, 1.5, 1, 1.5))},
    {"color": GOLD, "linestyle": (0, (1, 1.5))},
    {"color": "#6b4c9a", "linestyle": (0, (9, 2))},
    {"color": GREY, "linestyle": (0, (4, 1.5, 1, 1.5, 1, 1.5))},
)

_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_METADATA: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_STYLE: Any = {
    "font.family": ["STIXGeneral", "DejaVu Serif"],
    "font.size": 14,
    "mathtext.fontset": "stix",
    "text.usetex": False,
    "text.color": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.formatter.use_mathtext": True,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.fontsize": 13,
    "legend.handlelength": 2.6,
    "pdf.fonttype": 42,  # journals refuse Type 3
    "svg.hashsalt": "pacsym",  # the same plot gives the same bytes
}
_lock = threading.RLock()  # matplotlib's settings are global to the process


@dataclass(frozen=True)
class Plot:
    """`figure` is a matplotlib figure, and `data` holds what it shows."""

    figure: Figure
    kind: str
    description: str
    data: dict[str, Any]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write SVG, PDF or PNG, according to the name's ending."""
        write_atomically(Path(path), self.render(format_of(path)))

    def render(self, format: str = "svg") -> bytes:
        buffer = io.BytesIO()
        with styled():
            self.figure.savefig(buffer, format=format, dpi=200, metadata=_METADATA[format])
        return buffer.getvalue()

    def text(self) -> str:
        return self.description

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "description": self.description, **self.data}

    def _repr_svg_(self) -> str:
        return self.render().decode()


def format_of(path: str | os.PathLike[str]) -> str:
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in _METADATA:
        raise InputError(f"cannot tell the format of {os.fspath(path)}: end its name with .svg, .pdf or .png")
    return ending


@contextmanager
def styled() -> Iterator[None]:
    with _lock, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a title in another script shows it plainly enough
        yield


def new_axes(title: str, values: str, height: float = 4.5) -> tuple[Figure, Axes]:
    """`values` are as `stated_values` gives them."""
    figure = Figure(figsize=(7.2, height), layout="constrained")
    heading = f"{words(title)}, {words(values, 60)}"
    size = min(15, 1100 / len(heading))
    for letter, latex in (("ε", r"\epsilon"), ("δ", r"\delta"), *((letter, letter) for letter in "mnkd")):
        heading = heading.replace(f", {letter} = ", f", ${latex}$ = ")
    heading = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: f"$^{{{power[0].translate(_LOWERED)}}}$", heading)  # the font lacks ⁰
    figure.suptitle(heading, x=0.012, ha="left", fontsize=size)
    return figure, figure.add_subplot()


def plain_ticks(axis: Axis) -> None:
    """On a logarithmic axis of everyday numbers, write 0.05 and 200 rather than powers of ten."""
    axis.minorticks_off()
    low, high = axis.get_view_interval()
    if low >= 1e-5 and high <= 1e6:
        steps = (1, 2, 5) if high / low < 400 else (1,)
        ticks = [float(f"{step}e{power}") for power in range(math.floor(math.log10(low)), 7) for step in steps]
        ticks = [tick for tick in ticks if low <= tick <= high]
        axis.set_ticks(ticks, [f"{tick:f}".rstrip("0").rstrip(".") for tick in ticks])


def words(text: str, most: int = 44) -> str:
    """A user's words, cut to fit, with nothing in them taken for mathematics."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return (text if len(text) <= most else text[: most - 1] + "…").replace("$", r"\$")


def count(value: int) -> str:
    """A whole number for matplotlib's LaTeX: in full up to twelve digits, and else rounded up."""
    return str(value) if value < 10**12 else number(rounded(to_fmpq(value), 4, up=True).text(positional=False)).latex


def formula(node: Node) -> str:
    """A term typeset by matplotlib, or as plain text if it is too long for a legend or beyond matplotlib's LaTeX."""
    plain, latex = to_text(node), "$" + re.sub(r"\\([lg]e)\b", r"\\\1q", to_latex(node)) + "$"
    if len(plain) > 56:
        return words(plain)
    try:
        MathTextParser("path").parse(latex)
    except ValueError:
        return words(plain, 56)
    return latex
