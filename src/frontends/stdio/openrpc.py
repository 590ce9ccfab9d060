"""The OpenRPC document, made from the methods' signatures and the games' classes."""

import inspect
from types import UnionType
from typing import Any, NewType, Union, get_args, get_origin, get_type_hints, is_typeddict

import deduction_core
from deduction_core import ENGINE_EVENTS, find_game, json_schema, plugin_names
from frontends.console import complain
from frontends.stdio.faults import CODES
from frontends.stdio.methods import METHODS, PROTOCOL
from frontends.stdio.params import Method, params_of

Schema = dict[str, Any]

_PARAMS = {
    "protocol": "The protocol that the client speaks.",
    "game": "A game's id, as hello lists it.",
    "lang": "The language of sentences and labels.",
    "players": "The number of players. The default is 4, or the nearest that the game allows.",
    "seed": "It decides every shuffle and random choice. Without one, 128 random bits are taken.",
    "options": "The game's options. A deck or scenario is given as data.",
    "journal": "A file to which each step is appended before it is acknowledged.",
    "fsync": "Whether each step of the journal is also forced to the disk.",
    "match": "What new, load or fork gave as match.",
    "seat": "A seat, counted from 0. Where null is allowed, it is a spectator.",
    "action": "A choice's type, and one of its values for each field.",
    "step": "For act, the step at which the action was chosen; for fork, the step to go back to.",
    "text": "What is said.",
    "since": "How many to leave out: the next of the last call.",
    "bot": "A bot's name, or exec:COMMAND. Without one, the game's default.",
    "path": "A file on the server's machine.",
    "records": "A whole log, as the method records gives it.",
    "verify": "Whether to decide every action again from the seed, for logs from strangers.",
}


def document() -> Schema:
    """Describe the protocol with every installed game. One that fails to load is reported."""
    schemas: dict[str, Schema] = {"Count": {"type": "integer", "minimum": 0}}
    games = _game_schemas()
    for part in ("Options", "Action", "Event", "View"):
        own = {f"{game}.{part}": parts[part] for game, parts in games.items()}
        schemas |= {part: {"anyOf": list(map(_reference, own))}, **own}
    methods = [_method(name, method, schemas) for name, method in METHODS.items()]
    return {
        "openrpc": "1.3.2",
        "info": {
            "title": "deduction serve",
            "version": deduction_core.__version__,
            "description": f"Protocol {PROTOCOL}: JSON-RPC 2.0 on stdio, one UTF-8 message a line.",
        },
        "methods": methods,
        "components": {
            "schemas": {name: {"title": name, **schemas[name]} for name in sorted(schemas)},
            "errors": {
                kind: {"code": code, "message": kind.replace("_", " "), "data": {"kind": kind}}
                for kind, code in CODES.items()
            },
        },
    }


def _game_schemas() -> dict[str, dict[str, Schema]]:
    games = {}
    for game in plugin_names("games"):
        try:
            rules = find_game(game)
            games[game] = {
                "Options": json_schema(rules.options_type, reading=True),
                "Action": {"oneOf": [json_schema(cls, reading=True) for cls in rules.action_types]},
                "Event": {
                    "oneOf": [json_schema(cls) for cls in (*rules.event_types, *ENGINE_EVENTS)]
                },
                "View": json_schema(rules.view_type),
            }
        except Exception as error:  # One faulty plug-in leaves the others described.
            complain(f"warning: {game} is left out: {error}")
    return games


def _method(name: str, method: Method, schemas: dict[str, Schema]) -> Schema:
    return {
        "name": name,
        "summary": inspect.getdoc(method),
        "paramStructure": "by-name",
        "params": [
            {
                "name": key,
                "description": _PARAMS[key],
                "required": param.required,
                "schema": _schema(param.hint if param.required else param.hint | None, schemas),
            }
            for key, param in params_of(method).items()
        ],
        "result": {"name": "result", "schema": _schema(get_type_hints(method)["return"], schemas)},
    }


def _schema(hint: Any, schemas: dict[str, Schema]) -> Schema:
    """The schema of a hint from `shapes`. Each class that it names is added to `schemas`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        schemas[hint.__name__] = _object(hint, schemas)
    if is_typeddict(hint) or isinstance(hint, NewType):
        return _reference(hint.__name__)
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(member, schemas) for member in arguments]}
    if origin is list:
        return {"type": "array", "items": _schema(arguments[0], schemas)}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(arguments[1], schemas)}
    if hint is float:
        return {"type": "number"}
    return {} if hint is Any else json_schema(hint)


def _object(cls: Any, schemas: dict[str, Schema]) -> Schema:
    hints = get_type_hints(cls)
    return {
        "description": inspect.getdoc(cls),
        "type": "object",
        "properties": {name: _schema(hint, schemas) for name, hint in hints.items()},
        "required": [name for name in hints if name in cls.__required_keys__],
        "additionalProperties": False,
    }


def _reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}
