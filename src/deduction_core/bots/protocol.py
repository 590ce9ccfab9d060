"""What a bot is, and the simplest one."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, TypeVar

from deduction_core.engine.chance import Chance
from deduction_core.engine.choices import Choice, Legal
from deduction_core.engine.setup import Setup
from deduction_core.engine.values import Action, Event, Said

V_contra = TypeVar("V_contra", contravariant=True)
A = TypeVar("A", bound=Action)
E_contra = TypeVar("E_contra", bound=Event, contravariant=True)


class Bot(Protocol[V_contra, A, E_contra]):
    """Plays one seat of one match. It is made with `(setup, seat)` and never sees the match."""

    def __init__(self, setup: Setup[Any, Any, Any], seat: int) -> None:
        self.setup = setup
        self.seat = seat

    setup: Setup[Any, Any, Any]
    seat: int

    def observe(self, event: E_contra | Said) -> None:
        """Take note of the seat's next event. All of them come, in order, before a `choose`."""
        return

    @abstractmethod
    def choose(self, view: V_contra, legal: Legal[A], chance: Chance) -> A:
        """One of the legal actions. It may be advice that is not played, so note nothing here."""

    def close(self) -> None:
        """Release what the bot holds. By now it has observed all that its seat saw."""
        return


BotFactory: TypeAlias = Callable[[Setup[Any, Any, Any], int], Bot[Any, Any, Any]]


class RandomBot(Bot[Any, Any, Any]):
    """Picks a choice, then its values, and accuses only when nothing else is offered."""

    def choose(self, view: object, legal: Legal[A], chance: Chance) -> A:
        harmless: list[Choice[A]] = [choice for choice in legal.choices if choice.type != "accuse"]
        return chance.pick(chance.pick(harmless or legal.choices))
