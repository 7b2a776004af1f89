"""pacsym confirm"""

import click

from pacsym.cli.common import as_json_text, finish, json_option, set_option


@click.command("confirm", short_help="Test each step of a derivation on random examples.")
@click.argument("problem")
@set_option
@click.option("--proof", metavar="NAME", help="One of the problem's proofs. The default is its first.")
@click.option("--examples", type=int, default=100, show_default=True, help="How many to try on each step.")
@click.option("--seed", type=int, default=0, show_default=True)
@json_option
def command(problem: str, settings: dict[str, str], proof: str | None, examples: int, seed: int, as_json: bool) -> None:
    """Test each step of PROBLEM's derivation with Hypothesis and mpmath, independently of the kernel.

    \b
    Example:
      pacsym confirm monomial --examples 500 --seed 7
    """
    from pacsym.confirmation.confirm import confirm

    result = confirm(problem, proof=proof, examples=examples, seed=seed, parameters=settings)
    finish(result.status, as_json_text(result.to_dict()) if as_json else result.text())
