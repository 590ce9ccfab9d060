"""Finds the subcommand, runs it, and turns every failure into one line and an exit code."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

import deduction_core
from deduction_core import (
    BadOptions,
    DeductionError,
    PluginError,
    UnknownGame,
    UnknownSeat,
    load_plugin,
    plugin_names,
)
from frontends.console import complain, echo

_BAD_USAGE = (BadOptions, UnknownGame, UnknownSeat)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Exit with 0 on success, 1 for a bad file or failed check, and 2 for bad usage."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            try:
                build_app(arguments[:1])(args=arguments, prog_name="deduction")
            finally:
                sys.stdout.flush()
    except DeductionError as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, _BAD_USAGE) else 1)
    except BrokenPipeError:
        # The reader has had enough, as with `| head`. Keep Python from flushing again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if os.environ.get("DEDUCTION_DEBUG"):
            raise
        complain(f"{type(error).__name__}: {error} (DEDUCTION_DEBUG=1 shows where)")
        sys.exit(1)
    sys.exit(0)


def build_app(wanted: Sequence[str] = ()) -> typer.Typer:
    """The program with only the wanted command if there is such a one, else with them all."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_program)
    installed = plugin_names("frontends")
    asked = [name for name in wanted if name in installed]
    for name in asked or installed:
        try:
            app.command(name)(load_plugin("frontends", name))
        except PluginError as error:
            if asked:
                raise
            complain(f"warning: {error}")
    return app


def _show_version(asked: bool) -> None:
    if asked:
        echo(f"deduction-core {deduction_core.__version__}")
        raise typer.Exit


def _program(
    version: Annotated[
        bool,
        typer.Option("--version", is_eager=True, callback=_show_version, help="Show the version."),
    ] = False,
) -> None:
    """Play, replay and verify deduction games with hidden information."""
