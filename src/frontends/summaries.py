"""What everyone may know of a game or a match, for JSON."""

from typing import Any

from deduction_core import (
    AnyMatch,
    BadOptions,
    Rules,
    Setup,
    Wording,
    describe_options,
    find_game,
)


def describe_game(game: str, lang: str | None = None) -> dict[str, Any]:
    """A game's player counts, bots and options. With a language, its words for them too."""
    from deduction_core.bots import bot_names  # Late, so that `serve` starts quickly.

    rules = find_game(game)
    shown = ("name", "form", "default", "values", "help")
    options = [{key: getattr(spec, key) for key in shown} for spec in describe_options(rules)]
    described: dict[str, Any] = {
        "id": game,
        "rules": rules.version,
        "players": list(rules.players),
        "bots": bot_names(game),
        "default_bot": rules.default_bot,
        "options": options,
    }
    if lang is not None:
        wording = _usual_wording(rules, lang)
        described["title"] = wording.title() or game
        for option in options:
            name = option["name"]
            option["label"] = wording.option(name)
            option["labels"] = [wording.option_value(name, str(v)) for v in option["values"]]
    return described


def progress(match: AnyMatch) -> dict[str, Any]:
    """Where a match stands."""
    return {
        "step": match.step,
        "to_act": list(match.to_act),
        "over": match.over,
        "winners": list(match.winners),
    }


def _usual_wording(rules: Rules[Any, Any, Any, Any, Any], lang: str) -> Wording[Any, Any]:
    try:
        return Setup.of(rules).wording(lang)
    except BadOptions:
        # It has an option without a default, and so no words before that is given.
        return Wording(lang)
