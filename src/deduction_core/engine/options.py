"""Describes a game's options, so that a front end can ask for them without knowing the game."""

from typing import Any, Literal, get_args

import attrs

from deduction_core.data.codec import to_plain
from deduction_core.data.shapes import AnyOf, FieldSpec, ListOf, OneOf, Scalar, Shape, wire_fields
from deduction_core.engine.registry import check_rules
from deduction_core.engine.rules import AnyRules

Form = Literal["text", "number", "flag", "one_of", "texts", "numbers", "data"]

_SCALAR_FORMS: dict[type, Form] = {str: "text", int: "number", bool: "flag"}
_LIST_FORMS: dict[type, Form] = {str: "texts", int: "numbers"}


@attrs.frozen
class OptionSpec:
    """One option. The form `data` is a whole table, such as a deck, and has no `default` here."""

    name: str
    hint: Any
    form: Form
    default: Any
    values: tuple[Any, ...]
    help: str
    varies: bool = False
    """Whether the default follows from other options. `default` is then that of an unset table."""


def describe_options(rules: AnyRules) -> tuple[OptionSpec, ...]:
    """A game's options. Their help comes from `attrs.field(metadata={"help": ...})`."""
    check_rules(rules)
    declared = attrs.fields_dict(rules.options_type)
    fields, specs = wire_fields(rules.options_type), []
    for field in fields:
        hint, shape = _without_none(field)
        default: Any = declared[field.name].default
        form, varies = _form(shape), False
        if form == "data" or field.required:
            default = None
        elif isinstance(default, attrs.Factory):  # type: ignore[arg-type]
            varies = default.takes_self
            if not varies:
                default = default.factory()
            elif any(other.required for other in fields):
                default = None
            else:
                default = getattr(rules.options_type(), field.name)
        values = shape.plain if isinstance(shape, OneOf) else ()
        help_text = declared[field.name].metadata.get("help", "")
        default = to_plain(default)
        specs.append(OptionSpec(field.name, hint, form, default, values, help_text, varies))
    return tuple(specs)


def _without_none(field: FieldSpec) -> tuple[Any, Shape]:
    """The hint and shape of an option, apart from the None that leaves it unset."""
    if isinstance(field.shape, AnyOf) and len(field.shape.without_none) == 1:
        (shape,) = field.shape.without_none
        return get_args(field.hint)[field.shape.members.index(shape)], shape
    return field.hint, field.shape


def _form(shape: Shape) -> Form:
    match shape:
        case OneOf():
            return "one_of"
        case Scalar(kind):
            return _SCALAR_FORMS.get(kind, "data")
        case ListOf(Scalar(kind)):
            return _LIST_FORMS.get(kind, "data")
        case _:
            return "data"
