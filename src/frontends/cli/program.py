"""Finds the subcommand, runs it, and turns every failure into one line and an exit code."""

import inspect
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from deduction_core import (
    BadOptions,
    DeductionError,
    UnknownGame,
    UnknownSeat,
    load_plugin,
    plugin_names,
)

_BAD_USAGE = (BadOptions, UnknownGame, UnknownSeat)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Exit with 0 on success, 1 for a bad file or failed check, and 2 for bad usage."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _complain(f"warning: {message}")
            try:
                _run(arguments)
            finally:
                sys.stdout.flush()
    except DeductionError as error:
        _complain(str(error))
        sys.exit(2 if isinstance(error, _BAD_USAGE) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has had enough, as with `| head`. Keep Python from flushing again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if os.environ.get("DEDUCTION_DEBUG"):
            raise
        _complain(f"{type(error).__name__}: {error} (DEDUCTION_DEBUG=1 shows where)")
        sys.exit(1)
    sys.exit(0)


def _run(arguments: list[str]) -> None:
    if len(arguments) == 1 and arguments[0] in plugin_names("frontends"):
        command = load_plugin("frontends", arguments[0])
        if not inspect.signature(command).parameters:
            # There is nothing to parse, and loading Typer would make `serve` slow to start.
            command()
            return
    from frontends.cli.app import build_app

    build_app(arguments[:1])(args=arguments, prog_name="deduction")


def _complain(text: str) -> None:
    from frontends.console import complain

    complain(text)
