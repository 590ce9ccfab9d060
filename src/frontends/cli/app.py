"""Builds the Typer program from the installed commands."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import wraps
from typing import Annotated

import typer

import deduction_core
from deduction_core import PluginError, load_plugin, plugin_names
from frontends.console import AsJson, complain, echo, only_json
from frontends.quick_start import quick_start_flags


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
            app.command(name)(_guarding_json(_for_typer(load_plugin("frontends", name))))
        except PluginError as error:
            if asked:
                raise
            complain(f"warning: {error}")
    return app


def _for_typer(command: Callable[..., None]) -> Callable[..., None]:
    """A command that starts without Typer cannot declare Typer's options, so that is done here."""
    flags = quick_start_flags(command)
    if not flags:
        return command

    @wraps(command)
    def described(**arguments: object) -> None:
        command(**arguments)

    signature = inspect.signature(command, eval_str=True)
    parameters = dict(signature.parameters)
    for name, flag in flags.items():
        option = typer.Option(parameters[name].default, metavar=flag.metavar, help=flag.help)
        parameters[name] = parameters[name].replace(default=option)
    vars(described)["__signature__"] = signature.replace(parameters=list(parameters.values()))
    return described


def _guarding_json(command: Callable[..., None]) -> Callable[..., None]:
    """With our flag `--json`, no bot or game that prints can spoil the command's output."""
    flag = inspect.signature(command).parameters.get("as_json")
    if flag is None or flag.annotation is not AsJson:
        return command

    @wraps(command)
    def guarded(**arguments: object) -> None:
        with only_json() if arguments["as_json"] else nullcontext():
            command(**arguments)

    return guarded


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
