"""Runnable PAC-learning proofs.

The names here are the public interface. They load on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pacsym.errors import InputError

if TYPE_CHECKING:
    from pacsym.explore.plots import plot
    from pacsym.explore.simulation import simulate
    from pacsym.export.coq import to_coq
    from pacsym.grading.bounds.verdict import check
    from pacsym.grading.classes.grade import grade
    from pacsym.grading.steps.report import check_steps
    from pacsym.notation.read.reader import parse
    from pacsym.pac.confirm import confirm
    from pacsym.pac.derivation import derive
    from pacsym.pac.sizes.query import sample_size
    from pacsym.prover.proving import prove
    from pacsym.prover.verification import verify

__version__ = "0.1.0"

_HOMES = {
    "check": "grading.bounds.verdict",
    "check_steps": "grading.steps.report",
    "confirm": "pac.confirm",
    "derive": "pac.derivation",
    "grade": "grading.classes.grade",
    "parse": "notation.read.reader",
    "plot": "explore.plots",
    "prove": "prover.proving",
    "sample_size": "pac.sizes.query",
    "simulate": "explore.simulation",
    "to_coq": "export.coq",
    "verify": "prover.verification",
}

__all__ = [
    "InputError",
    "check",
    "check_steps",
    "confirm",
    "derive",
    "grade",
    "parse",
    "plot",
    "prove",
    "sample_size",
    "simulate",
    "to_coq",
    "verify",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pacsym' has no attribute {name!r}")
    return getattr(import_module(f"pacsym.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
