"""The command line: a thin front end over the public functions."""

import atexit
import gc
import os
import sys
from difflib import get_close_matches
from importlib import import_module

import click

from pacsym import __version__
from pacsym.advice import FrontEnd, advising
from pacsym.errors import InputError

_COMMANDS = {
    "list": "list_problems",
    "derive": "derive",
    "confirm": "confirm",
    "m": "sample_size",
    "check": "check",
    "steps": "steps",
    "prove": "prove",
    "verify": "verify",
    "grade": "grade",
    "simulate": "simulate",
    "plot": "plot",
    "serve": "serve",
    "export": "export",
}


class _LazyCommands(click.Group):
    """Imports a command's module only when it runs, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            near = [] if ctx.resilient_parsing else get_close_matches(cmd_name[:100], _COMMANDS, 1)
            if near:
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {near[0]}?")
            return None
        command: click.Command = import_module(f"pacsym.cli.{_COMMANDS[cmd_name]}").command
        return command


@click.group(cls=_LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="pacsym")
def commands() -> None:
    """Runnable PAC-learning proofs.

    \b
    Examples:
      pacsym derive rectangle --format latex
      pacsym check rectangle 'm >= (4/eps) ln(2/delta)'
      pacsym m rectangle --eps 0.05 --delta 0.05

    Exit status: 0 valid, proved or ok; 1 invalid, refuted or wrong; 2 bad input; 3 unknown.
    """


def main() -> None:
    # Start-up makes many objects that live to the end. Collecting among them, then and at exit, is time wasted.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # ε and ≥ must survive a pipe whose locale is ASCII or cp1252
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with advising(FrontEnd.COMMAND):
            commands(prog_name="pacsym")
    except InputError as error:
        click.echo(f"error: {error}", err=True)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
