"""Describes a game's options, so that a front end can ask for them without knowing the game."""

from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from deduction_core.data.codec import to_plain
from deduction_core.data.values import wire_fields
from deduction_core.engine.registry import check_rules
from deduction_core.engine.rules import AnyRules

Form = Literal["text", "number", "flag", "one_of", "texts", "numbers", "data"]


@attrs.frozen
class OptionSpec:
    """One option. The form `data` is a whole table, such as a deck, and has no `default` here."""

    name: str
    hint: Any
    form: Form
    default: Any
    values: tuple[Any, ...]
    help: str


def describe_options(rules: AnyRules) -> tuple[OptionSpec, ...]:
    """A game's options. Their help comes from `attrs.field(metadata={"help": ...})`."""
    check_rules(rules)
    declared = attrs.fields_dict(rules.options_type)
    specs = []
    for field in wire_fields(rules.options_type):
        hint = _without_none(field.hint)
        default: Any = declared[field.name].default
        form = _form(hint)
        if form == "data" or field.required:
            default = None
        elif isinstance(default, attrs.Factory):  # type: ignore[arg-type]
            default = None if default.takes_self else default.factory()
        values = get_args(hint) if form == "one_of" else ()
        help_text = declared[field.name].metadata.get("help", "")
        specs.append(OptionSpec(field.name, hint, form, to_plain(default), values, help_text))
    return tuple(specs)


def _without_none(hint: Any) -> Any:
    members = [member for member in get_args(hint) if member is not NoneType]
    return members[0] if get_origin(hint) in (Union, UnionType) and len(members) == 1 else hint


def _form(hint: Any) -> Form:
    forms: dict[Any, Form] = {
        str: "text",
        int: "number",
        bool: "flag",
        tuple[str, ...]: "texts",
        tuple[int, ...]: "numbers",
    }
    return "one_of" if get_origin(hint) is Literal else forms.get(hint, "data")
