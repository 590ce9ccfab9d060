"""Checks a request's parameters against the signature of its method."""

import inspect
from collections.abc import Callable
from functools import cache, partial
from types import NoneType
from typing import Any, NamedTuple, get_args, get_type_hints

from deduction_core import BadData, from_plain
from frontends.stdio.faults import bad_param, shortened
from frontends.stdio.shapes import Action, Count, Options, Record

Method = Callable[..., object]


class Param(NamedTuple):
    """One parameter. `check` returns the value, or raises `BadData`."""

    hint: Any
    required: bool
    check: Callable[[Any], object]


@cache
def params_of(method: Method) -> dict[str, Param]:
    """A method's parameters by name. They are its keyword-only arguments."""
    hints = get_type_hints(method)
    return {
        name: Param(hints[name], declared.default is declared.empty, _check_for(hints[name]))
        for name, declared in inspect.signature(method).parameters.items()
        if declared.kind is declared.KEYWORD_ONLY
    }


def check_params(method: Method, given: dict[str, Any]) -> dict[str, Any]:
    """The arguments for a method. An optional parameter that is null counts as left out."""
    params, arguments = params_of(method), {}
    for name, value in given.items():
        if name not in params:
            raise bad_param(shortened(name), f"unknown parameter; known: {', '.join(params)}")
        if value is not None or params[name].required:
            try:
                arguments[name] = params[name].check(value)
            except BadData as error:
                raise bad_param(name, str(error)) from None
    for name, param in params.items():
        if param.required and name not in arguments:
            needed = ", ".join(name for name, param in params.items() if param.required)
            raise bad_param(name, f"missing parameter; needed: {needed}")
    return arguments


def _count(value: object) -> int:
    count = from_plain(value, int)
    if count < 0:
        raise BadData(f"expected a whole number from 0 up, got {count}")
    return count


def _container(cls: type, described: str, value: object) -> object:
    if not isinstance(value, cls):
        raise BadData(f"expected {described}")
    return value


def _options(value: object) -> object:
    # PHP and Lua write an empty object as an empty list.
    return {} if value == [] else _container(dict, "an object that holds options by name", value)


# What lies inside an action, the options or a log is for the library to check.
_CHECKS: dict[object, Callable[[Any], object]] = {
    Count: _count,
    Action: partial(_container, dict, 'an object with a "type" and the fields of that action'),
    Options: _options,
    list[Record]: partial(_container, list, "a list, as the method `records` gives it"),
}


def _check_for(hint: Any) -> Callable[[Any], object]:
    given = get_args(hint)[0] if NoneType in get_args(hint) else hint
    return _CHECKS.get(given) or (lambda value: from_plain(value, hint))
