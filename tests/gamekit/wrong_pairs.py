"""For mypy, which must reject each line marked `ignore`: it reports a mark that is not needed."""

from deduction_core import Chance
from deduction_core.gamekit import handler_for
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as cluedo
from deduction_core.games.cluedo import evolve
from deduction_core.games.cluelo import events as cluelo
from deduction_core.games.cluelo.coup import evolve as coup
from deduction_core.games.cluelo.reducers import its_seat, on


def passed(state: int, event: cluedo.Passed) -> int:
    return state + event.seat


def show(state: int, seat: int, action: do.Show, chance: Chance) -> list[cluedo.Refuted]:
    return [cluedo.Refuted(seat)]


handler_for(cluedo.Passed, passed)
handler_for(cluedo.Refuted, passed)  # type: ignore
handler_for(do.Show, show)
handler_for(do.Travel, show)  # type: ignore
handler_for(do.Show, passed)  # type: ignore

evolve._on(cluedo.Passed, table=evolve._suggested)  # type: ignore
evolve._on(cluedo.Passed, pile=evolve._top_card_taken)  # type: ignore
evolve._on(cluedo.CardSeen, hand=(evolve._its_seat, evolve._card_shown))  # type: ignore
evolve._on(cluedo.CardSeen, hand=(evolve._recipient, evolve._card_seen))  # type: ignore

on(cluelo.Called, table=coup._raised)  # type: ignore
on(cluelo.PotShared, hands=(its_seat, coup._cards_gathered))  # type: ignore
