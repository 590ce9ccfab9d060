"""Bots as players name them: `easy`, `strong`, or by their own names."""

from collections.abc import Sequence
from itertools import cycle

from deduction_core import AnyRules, AnySetup, BadOptions
from deduction_core.bots import bot_names


def opponents(rules: AnyRules) -> dict[str, str]:
    """The bots on offer, by what may be typed for them. An installed bot keeps its own name."""
    installed = {name: name for name in bot_names(rules.id) if name != "stand_in"}
    easy = rules.default_bot
    return {"easy": easy, "strong": installed.get("expert", easy)} | installed


def seating(setup: AnySetup, people: Sequence[int], bots: Sequence[str]) -> tuple[str | None, ...]:
    """People in these seats, and the bots in the others. A short list of bots repeats."""
    taken, names = set(map(setup.check_seat, people)), opponents(setup.rules)
    if len(bots) > (free := setup.seats - len(taken)):
        raise BadOptions(f"there are {len(bots)} bots for {free} free seats")
    in_turn = cycle([names.get(bot, bot) for bot in bots or ["strong"]])
    return tuple(None if seat in taken else next(in_turn) for seat in range(setup.seats))
