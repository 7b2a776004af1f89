"""Certified values, and Arb's working precision, which is global to the process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from flint import ctx

Value: TypeAlias = Any  # an fmpq, which is exact, or an arb, which encloses the true value

_lock = threading.RLock()


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    """Hold the precision for this thread alone, and put the caller's back afterwards."""
    with _lock:
        before, ctx.prec = ctx.prec, bits
        try:
            yield
        finally:
            ctx.prec = before
