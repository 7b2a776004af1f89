"""pacsym plot"""

from pathlib import Path
from typing import Any

import click

from pacsym.cli.options import FILE_TO_WRITE, json_option, rename_option, set_option
from pacsym.cli.output import as_json_text, emit


@click.command()
@click.argument("problem")
@click.option(
    "--kind",
    type=click.Choice(["failure", "ladder", "sample"]),
    help="What to draw.  [default: the first that uses every option given]",
)
@click.option("--eps", default="0.05", show_default=True, metavar="NUMBER", help="The error ε.")
@click.option("--delta", default="0.05", show_default=True, metavar="NUMBER", help="The failure probability δ.")
@set_option
@click.option("--proof", metavar="NAME", help="failure: draw the lines of this proof alone.")
@click.option("--trials", metavar="NUMBER", help="failure: runs for each simulated point; 0 for none.")
@click.option("--against", type=click.Choice(["eps", "delta"]), help="ladder: what varies.  [default: eps]")
@click.option("--bound", metavar="FORMULA", help="ladder: a bound to lay over it.")
@rename_option
@click.option("--m", metavar="NUMBER", help="sample: the number of examples.  [default: the textbook's, up to 2000]")
@click.option(
    "--distribution",
    type=click.Choice(["uniform", "skewed", "atoms", "worst"]),
    help="As for simulate.  [default: worst for failure, uniform for sample]",
)
@click.option("--seed", metavar="NUMBER", help="The same seed gives the same plot.  [default: 0]")
@click.option("-o", "--output", required=True, type=FILE_TO_WRITE, help="A .svg, .pdf or .png file.")
@json_option
def command(output: Path, as_json: bool, **options: Any) -> None:
    """Draw a plot for a slide or a page.

    \b
    failure  the failure probability against m for each line of the proof, with simulated points
    ladder   the least m against ε or δ for each method, with a student's bound laid over it
    sample   the target, strips, examples and hypothesis of one run

    \b
    Examples:
      pacsym plot rectangle --eps 0.05 --delta 0.05 -o slack.svg
      pacsym plot rectangle --against delta --bound '(4/eps) ln(1/delta)' -o ladder.pdf
      pacsym plot rectangle --kind sample --eps 0.2 --m 60 -o strips.png
    """
    from pacsym.explore.figures.canvas import format_of
    from pacsym.explore.plot import plot

    format_of(output)  # before the work, so that a refusal wastes none
    result = plot(**options)
    result.save(output)
    emit(as_json_text(result.to_dict()) if as_json else result.text())
    click.echo(f"Wrote {output}", err=True)
