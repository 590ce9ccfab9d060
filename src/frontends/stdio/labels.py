"""Choices and views as plain data, with the game's words beside them if asked for."""

from typing import Any, cast

from deduction_core import AnyMatch, Choice, Wording, to_plain
from frontends.stdio import shapes


def labelled_choices(match: AnyMatch, seat: int | None, lang: str | None) -> shapes.Offer:
    """A seat's choices. A spectator has none."""
    choices = match.legal(seat).choices
    if lang is None:
        return {"choices": [cast(shapes.Choice, choice.to_plain()) for choice in choices]}
    wording, view = match.setup.wording(lang), match.view(seat)
    return {
        "choices": [_labelled(choice, wording, view) for choice in choices],
        "prompt": wording.prompt(view) if choices else "",
    }


def labelled_view(match: AnyMatch, seat: int | None, lang: str | None) -> shapes.Sight:
    """A seat's view."""
    view = match.view(seat)
    if lang is None:
        return {"view": to_plain(view)}
    wording = match.setup.wording(lang)
    return {
        "view": to_plain(view),
        "names": [wording.seat(other) for other in range(match.setup.seats)],
        "panels": [to_plain(panel) for panel in wording.panels(view)],
    }


def _labelled(choice: Choice[Any], wording: Wording[Any, Any], view: object) -> shapes.Choice:
    plain = cast(shapes.Choice, choice.to_plain())
    plain["label"] = wording.choice(choice, view)
    plain["labels"] = {
        name: {
            "label": wording.field(choice, name),
            "kind": choice.kinds[name],
            "values": [wording.value(choice, name, value, view) for value in values],
        }
        for name, values in choice.fields.items()
    }
    return plain
