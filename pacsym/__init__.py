"""Runnable PAC-learning proofs.

The names here are the public interface. They load on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pacsym.errors import InputError

if TYPE_CHECKING:
    from pacsym.bounds.check import check
    from pacsym.confirmation.confirm import confirm
    from pacsym.derivation.derive import derive
    from pacsym.explore.plot import plot
    from pacsym.explore.simulate import simulate
    from pacsym.export.coq import to_coq
    from pacsym.gradebook.grade import grade
    from pacsym.notation.read.reader import parse
    from pacsym.prover.prove import prove
    from pacsym.prover.verify import verify
    from pacsym.sizes.sample_size import sample_size
    from pacsym.written.check_steps import check_steps

__version__ = "0.1.0"

_HOMES = {
    "check": "bounds.check",
    "check_steps": "written.check_steps",
    "confirm": "confirmation.confirm",
    "derive": "derivation.derive",
    "grade": "gradebook.grade",
    "parse": "notation.read.reader",
    "plot": "explore.plot",
    "prove": "prover.prove",
    "sample_size": "sizes.sample_size",
    "simulate": "explore.simulate",
    "to_coq": "export.coq",
    "verify": "prover.verify",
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
