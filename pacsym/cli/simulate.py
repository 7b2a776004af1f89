"""pacsym simulate"""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import click

from pacsym.cli.common import as_json_text, emit, json_option, set_option

_SECONDS_BETWEEN_LOG_LINES = 3


@click.command()
@click.argument("problem")
@click.option("--eps", required=True, metavar="NUMBER", help="A trial fails if its error is above this.")
@click.option("--m", required=True, metavar="NUMBER", help="The number of examples in a trial.")
@click.option("--delta", metavar="NUMBER", help="Say whether the rate is above or below this.")
@set_option
@click.option(
    "--distribution",
    type=click.Choice(["uniform", "skewed", "atoms", "worst"]),
    default="uniform",
    show_default=True,
    help="worst is the one that check uses to refute a bound.",
)
@click.option("--trials", default="10000", show_default=True, metavar="NUMBER", help="How often to run the learner.")
@click.option("--seed", default="0", show_default=True, metavar="NUMBER", help="The same seed gives the same result.")
@json_option
def command(problem: str, settings: dict[str, str], as_json: bool, **options: Any) -> None:
    """Run a learner many times, and count its failures.

    The rate is shown with its Clopper–Pearson interval, beside each proved bound. PROBLEM is threshold, interval,
    circle, rectangle, box, monomial or strictly-local.

    \b
    Examples:
      pacsym simulate rectangle --eps 0.05 --m 153 --distribution worst
      pacsym simulate monomial --set n=9 --eps 0.1 --m 60 --distribution skewed
    """
    from pacsym.explore.simulate import simulate

    with _progress() as progress:
        result = simulate(problem, parameters=settings, progress=progress, **options)
    emit(as_json_text(result.to_dict()) if as_json else result.text())


@contextlib.contextmanager
def _progress() -> Iterator[Callable[[float], object]]:
    """A bar on a terminal, and an occasional line in a log."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Running trials", total=1)
            yield lambda share: bar.update(task, completed=share)
        return
    last = time.monotonic()

    def log(share: float) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            click.echo(f"Running trials: {share:.1%}", err=True)

    yield log
