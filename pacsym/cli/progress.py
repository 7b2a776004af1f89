"""Showing how far a long job has got: a bar on a terminal, and an occasional line in a log."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

import click

_SECONDS_BETWEEN_LOG_LINES = 2


@contextlib.contextmanager
def progress(title: str, line: str, always_log_the_end: bool = False) -> Iterator[Callable[..., object]]:
    """Gives a function of `done` and `total`. `line` is for the log, and may show both."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(title, total=None)
            yield lambda done, total=1: bar.update(task, completed=done, total=total)
        return
    last = time.monotonic()

    def log(done: float, total: float = 1) -> None:
        nonlocal last
        if (always_log_the_end and done == total) or time.monotonic() - last > _SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            click.echo(line.format(done=done, total=total), err=True)

    yield log
