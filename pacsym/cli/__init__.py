"""The command line: a thin front end over the public functions.

Statuses 0, 1 and 3 are verdicts, so every other way of ending is given another here. Imports that take time wait until
Ctrl-C is handled.
"""

import atexit
import contextlib
import gc
import os
import signal
import sys
import warnings
from typing import NoReturn

from pacsym.errors import InputError

_TROUBLE = 2  # as for grep and diff, whose 1 is an answer too
_OWN_FAULT = 70  # EX_SOFTWARE
_INTERRUPTED = 130
_PIPE_CLOSED = 141

_interrupted = False


def main() -> NoReturn:
    try:
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            signal.signal(signal.SIGINT, _interrupt)
        _set_up()
        status, message = _run()
        if message and not _interrupted:
            _say(message)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again at exit, complain, and change the status
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(_INTERRUPTED if _interrupted else status)


def _say(message: str) -> None:
    with contextlib.suppress(OSError):
        print(message, file=sys.stderr)


def _interrupt(*_: object) -> NoReturn:
    """Ctrl-C is recorded, because a library that it meets may swallow it or turn it into another error."""
    global _interrupted
    _interrupted = True
    raise KeyboardInterrupt


def _set_up() -> None:
    # Start-up makes many objects that live to the end. Collecting among them, then and at exit, is time wasted.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for number, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None and number > 0:  # closed: writing must fail, and no file may take its number
            os.dup2(os.open(os.devnull, os.O_RDONLY), number)
    # ε and ≥ must survive a pipe whose locale is ASCII or cp1252. Unbuffered, a write cut short would go unnoticed.
    sys.stdout, sys.stderr = (
        open(number, "w", buffering=1, encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        for number in (1, 2)
    )
    if not sys.flags.dev_mode:
        sys.unraisablehook = lambda _: None  # what a library leaves half done after a failure complains when collected
        warnings.showwarning = lambda message, *_: _say(f"warning: {message}")


def _run() -> tuple[int, str]:
    """The exit status, and what is left to say."""
    try:
        _run_command()
    except SystemExit as stop:  # rich exits with 1 from a closed pipe
        return _PIPE_CLOSED if isinstance(stop.__context__, BrokenPipeError) else int(stop.code or 0), ""
    except BrokenPipeError:
        return _PIPE_CLOSED, ""
    except InputError as error:
        return _TROUBLE, f"error: {error}"
    except OSError as error:
        return _TROUBLE, f"error: {error.filename or 'cannot write the output'}: {error.strerror or error}"
    except Exception as error:
        if sys.flags.dev_mode:
            sys.excepthook(*sys.exc_info())
        return _OWN_FAULT, f"error: pacsym met a fault of its own, {error!r:.200}; PYTHONDEVMODE=1 shows where"
    return 0, ""


def _run_command() -> None:
    import click

    from pacsym.advice import FrontEnd, advising
    from pacsym.cli.group import commands

    try:
        with advising(FrontEnd.COMMAND):
            if os.environ.get("_PACSYM_COMPLETE"):  # a shell asks how to complete a word
                commands.main(prog_name="pacsym")
            # Not through `main`, which exits with 1 on Ctrl-C and on a closed pipe.
            with commands.make_context("pacsym", sys.argv[1:]) as context:
                commands.invoke(context)
    except click.exceptions.Exit as stop:
        sys.exit(stop.exit_code)
    except click.Abort:
        raise InputError("the question got no answer") from None
    except click.ClickException as error:
        error.show()
        sys.exit(_TROUBLE)
