"""Seats bots at a match, and hands each nothing but its own seat's events, view and choices."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from itertools import cycle
from typing import Any, Generic, Self, TypeVar, cast

from deduction_core.bots.lookup import factory_of, lineup_of
from deduction_core.bots.protocol import Bot, BotFactory, SeatLogBot
from deduction_core.data.errors import BadOptions, check_argument
from deduction_core.data.values import Action
from deduction_core.engine.chance import Chance, derive_key
from deduction_core.engine.match import AnyMatch, Match, legal_action
from deduction_core.engine.refusals import not_awaited

A = TypeVar("A", bound=Action)


class Bots(Generic[A]):
    """The bots at one match, by seat. The other seats are the caller's to play."""

    def __init__(self, match: Match[Any, A, Any], bots: Mapping[int, str | BotFactory]) -> None:
        check_argument(match, Match, "a Match")
        check_argument(bots, Mapping, "a dict of bots by seat")
        self._match = match
        self._bots: dict[int, Bot[Any, A, Any]] = {}
        self._observed = dict.fromkeys(bots, 0)
        # One-way keys of their own: a bot can neither work out the seed nor shift a deal.
        self._keys = {seat: derive_key(match.seed, f"bot {seat}") for seat in bots}
        setup = match.setup
        with ExitStack() as closing:
            for seat, bot in bots.items():
                factory = factory_of(setup.rules.id, bot)
                self._bots[seat] = factory(setup, setup.check_seat(seat))
                closing.callback(self._bots[seat].close)
            self._closing = closing.pop_all()

    @property
    def awaited(self) -> int | None:
        """The first awaited seat that a bot plays, if any."""
        return next((seat for seat in self._match.to_act if seat in self._bots), None)

    def choose(self, seat: int) -> A:
        """What this seat's bot would do. Nothing is played. Raises `IllegalAction` if the bot
        names anything but a legal move."""
        match = self._match
        if type(seat) is not int or seat not in self._bots:
            raise BadOptions(f"no bot plays seat {seat!r}")
        if seat not in match.to_act:
            raise not_awaited(seat, match.to_act)
        self._inform(seat)
        bot, chance = self._bots[seat], Chance(self._keys[seat], match.step)
        if SeatLogBot in type(bot).__mro__:  # Much quicker than isinstance() with a protocol.
            cast(SeatLogBot[Any, A, Any], bot).log = match.seen_by(seat)
        return legal_action(match, seat, bot.choose(match.view(seat), match.legal(seat), chance))

    def play(self) -> None:
        """Play until the game is over, or only seats without a bot are awaited."""
        while (seat := self.awaited) is not None:
            self._match.act(seat, self.choose(seat))

    def close(self) -> None:
        """Tell the bots what they have not yet seen, and let them go."""
        with self._closing:
            for seat in self._bots:
                self._inform(seat)
        self._bots = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _inform(self, seat: int) -> None:
        for event in self._match.events(seat, self._observed[seat]):
            self._observed[seat] += 1
            self._bots[seat].observe(event)


def play_out(match: AnyMatch, bots: Sequence[str | BotFactory] = ()) -> None:
    """Let bots play every seat to the end. A short list repeats; none means the game's default."""
    check_argument(match, Match, "a Match")
    seats, lineup = match.setup.seats, lineup_of(bots)
    if len(lineup) > seats:
        raise BadOptions(f"there are {len(lineup)} bots for {seats} seats")
    in_turn = cycle(lineup or [match.setup.rules.default_bot])
    with Bots(match, dict(zip(range(seats), in_turn, strict=False))) as seated:
        seated.play()


def advise(match: Match[Any, A, Any], seat: int, bot: str | BotFactory | None = None) -> A:
    """The move that a bot would make with this seat's knowledge. Nothing is played."""
    check_argument(match, Match, "a Match")
    if match.setup.check_seat(seat) not in match.to_act:
        raise not_awaited(seat, match.to_act)
    with Bots(match, {seat: match.setup.rules.default_bot if bot is None else bot}) as seated:
        return seated.choose(seat)
