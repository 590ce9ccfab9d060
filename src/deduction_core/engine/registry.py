"""Finds games, bots and front ends through entry points, and loads each only when it is used."""

from functools import cache
from typing import TYPE_CHECKING, Any, Literal, get_args

import attrs

from deduction_core.data.caching import memoized
from deduction_core.data.errors import BadOptions, PluginError, UnknownGame, quote, unknown_name
from deduction_core.data.shapes import SUPPORTED, ambiguous_unions, unsupported_fields
from deduction_core.engine.rules import AnyRules, Rules

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Group = Literal["games", "bots", "frontends"]

_DECLARED = ("id", "players", "view_type", "action_types", "event_types")


@cache
def _entry_points() -> dict[str, dict[str, "EntryPoint"]]:
    # Imported late: a host that passes rules objects never pays for the scan.
    from importlib.metadata import entry_points

    found, groups = entry_points(), dict[str, dict[str, "EntryPoint"]]()
    for group in get_args(Group):
        # Ours come last, so that no other package can take over a built-in name.
        entries = sorted(found.select(group=f"deduction.{group}"), key=_is_built_in)
        groups[group] = {entry.name: entry for entry in entries}
    return groups


def _installed(group: Group) -> dict[str, "EntryPoint"]:
    if group not in get_args(Group):
        raise BadOptions(unknown_name("plug-in group", group, get_args(Group)))
    return _entry_points()[group]


def _is_built_in(entry: "EntryPoint") -> bool:
    return entry.module.partition(".")[0] in ("deduction_core", "frontends")


def plugin_names(group: Group) -> tuple[str, ...]:
    """The names installed in `deduction.<group>`, sorted. Nothing is imported."""
    return tuple(sorted(_installed(group)))


@cache
def load_plugin(group: Group, name: str) -> Any:
    """Import one plug-in. Raises `PluginError` if that fails; the others keep working."""
    entries = _installed(group)
    if name not in entries:
        raise PluginError(unknown_name(f"plug-in in deduction.{group}", name, sorted(entries)))
    try:
        return entries[name].load()
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        where = entries[name].value
        raise PluginError(f"the plug-in {name!r} ({where}) failed to load: {cause}") from error


def find_game(game: str) -> AnyRules:
    """The rules of the installed game with this id."""
    if not isinstance(game, str) or game not in _entry_points()["games"]:
        raise UnknownGame(unknown_name("game", game, plugin_names("games")))
    rules: AnyRules = load_plugin("games", game)
    if not is_rules(rules) or rules.id != game:
        raise PluginError(
            f"the plug-in {game!r} must be an instance of a Rules subclass "
            f"that has this id and sets {', '.join(_DECLARED)}"
        )
    return rules


def check_rules(rules: object) -> None:
    if not is_rules(rules):
        raise BadOptions(f"expected a game's rules, as find_game gives them, got {quote(rules)}")


def check_declared_types(rules: AnyRules) -> None:
    """Refuse a game whose options, actions or events could not be kept in a log."""
    _check_types(rules.id, _logged_types(rules))


def check_unions(rules: AnyRules) -> None:
    """Refuse to deal a game whose log would be read back as another. Its old logs still open."""
    _check_unions(rules.id, _logged_types(rules))


def _logged_types(rules: AnyRules) -> tuple[type, ...]:
    return rules.options_type, *rules.action_types, *rules.event_types


@memoized
def _check_unions(game: str, classes: tuple[type, ...]) -> None:
    for field, hidden in (found for cls in classes for found in ambiguous_unions(cls)):
        raise PluginError(
            f"{game} declares {field}, in which a log could not tell {hidden.__name__} from an "
            "earlier member of the union; give each class a Literal field that names it"
        )


@memoized
def _check_types(game: str, classes: tuple[type, ...]) -> None:
    for cls in classes:
        if not attrs.has(cls):
            raise PluginError(f"{game} declares {cls.__name__}, which is no attrs class")
        for field, hint in unsupported_fields(cls):
            raise PluginError(
                f"{game} declares {field}, and {hint!r} cannot be turned into plain data; "
                f"use {SUPPORTED}"
            )


def is_rules(candidate: object) -> bool:
    return Rules in type(candidate).__mro__ and all(hasattr(candidate, name) for name in _DECLARED)
