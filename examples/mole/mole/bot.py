"""The bot `analyst`: it accuses by its notebook, and tries out sabotage in imagined worlds."""

from deduction_core import Chance, Event, Legal, Match
from deduction_core.gamekit import SeatLogBot
from deduction_core.notebook import imagine, notebook

from .actions import Accuse, Move, Order, Work
from .evidence import Log
from .state import MISSIONS, View

WORLDS = 12


class Analyst(SeatLogBot[View, Move, Event]):
    """As the mole, it expects the others to accuse by their notebooks too."""

    def choose(self, view: View, legal: Legal[Move], chance: Chance) -> Move:
        if view.leader is not None:
            return chance.pick(legal)
        if len(view.failed) == MISSIONS:
            return _accusation(self.log, chance)
        if not view.is_mole:
            return Work(sabotage=False)
        # Both orders are tried in the same worlds, so that luck favours neither. A tie sabotages.
        worlds = [imagine(self.log, seed=chance.below(2**64)) for _ in range(WORLDS)]
        return max(
            (Work(sabotage=True), Work(sabotage=False)),
            key=lambda order: sum(self._wins(world.fork(), order, chance) for world in worlds),
        )

    def _wins(self, world: Match[View, Move, Event], order: Order, chance: Chance) -> bool:
        """Play a world to its end: this order now, and sabotage at every later mission."""
        world.act(self.seat, order)
        while not world.over:
            seat = world.to_act[0]
            if world.view(seat).leader is not None:
                world.act(seat, chance.pick(world.legal(seat)))
            elif len(world.view(seat).failed) < MISSIONS:
                world.act(seat, Work(sabotage=seat == self.seat))
            else:
                world.act(seat, _accusation(world.seen_by(seat), chance))
        return self.seat in world.winners


def _accusation(log: Log, chance: Chance) -> Accuse:
    """One of the other agents with the highest odds."""
    sheet = notebook(log)
    assert sheet is not None, "Mole always has a notebook"
    cases = {int(row.id): row.counts[0] for row in sheet.sections[0].rows}
    others = chance.shuffled(seat for seat in cases if seat != log.seat)
    return Accuse(max(others, key=lambda seat: cases[seat]))
