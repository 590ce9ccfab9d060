"""Finds the subcommand, runs it, and turns every failure into one line and an exit code."""

import codecs
import errno
import inspect
import io
import os
import stat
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
from frontends.quick_start import quick_start_flags

_BAD_USAGE = (BadOptions, UnknownGame, UnknownSeat)
# Poker writes the suits as these letters where it has no symbols.
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "cdhs")


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Exit with 0 on success, 1 for a bad file or failed check, and 2 for bad usage."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    codecs.register_error("deduction", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="deduction")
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
    except Exception as error:
        if _is_closed_pipe(error):
            # The reader has had enough, as with `| head`. Keep Python from flushing again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
        if os.environ.get("DEDUCTION_DEBUG"):
            raise
        _complain(f"{type(error).__name__}: {error} (DEDUCTION_DEBUG=1 shows where)")
        sys.exit(1)
    sys.exit(0)


def _run(arguments: list[str]) -> None:
    if len(arguments) == 1 and arguments[0] in plugin_names("frontends"):
        command = load_plugin("frontends", arguments[0])
        if quick_start_flags(command) is not None or not inspect.signature(command).parameters:
            # There is nothing to parse, and loading Typer would make `serve` slow to start.
            command()
            return
    from frontends.cli.app import build_app

    build_app(arguments[:1])(args=arguments, prog_name="deduction")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """Stand in for what the output's encoding lacks: a letter for a suit, or else an escape."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_SUIT_LETTERS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # Windows reports a write to a closed pipe as an invalid argument.
        return error.filename is None and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _complain(text: str) -> None:
    from frontends.console import complain

    complain(text)
