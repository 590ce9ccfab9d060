"""The rules of Mole."""

from collections.abc import Iterator

from deduction_core import Addressed, Chance, Choice, Event, Rules, Subset, private, public, replace
from deduction_core.gamekit import Notebook

from .actions import Accuse, Move, Send, Work
from .events import Answered, Called, GameEnded, LeaderNamed, MissionEnded, MoleChosen, Sealed
from .evidence import Log
from .odds import suspicions
from .options import Options
from .state import CREW, DIE, MISSIONS, State, View, mission_fails, who_wins
from .worlds import sample_history


class Mole(Rules[object, State, View, Move, Event]):
    id = "mole"
    players = range(3, 7)
    options_type: type = Options
    view_type = View
    action_types = (Work, Accuse, Send)
    event_types = (MoleChosen, Called, Sealed, Answered, MissionEnded, GameEnded, LeaderNamed)

    def initial_state(self, players: int, options: object) -> State:
        return State(View(None, players), with_leaders=options == Options(leaders=True))

    def advance(self, state: State, chance: Chance) -> Iterator[Addressed[Event]]:
        table, seats = state.table, range(state.table.players)
        if state.mole is None:
            mole = chance.pick(seats)
            yield private(MoleChosen(mole), mole)
        elif not state.orders and state.with_leaders and len(table.failed) < MISSIONS:
            yield public(LeaderNamed(len(table.failed) % table.players))
        elif not state.orders:
            crew = chance.shuffled(seats)[:CREW] if len(table.failed) < MISSIONS else seats
            yield public(Called(tuple(sorted(crew))))
        elif len(table.failed) < MISSIONS:
            sabotaged = Sealed(state.mole, Work(sabotage=True)) in state.orders
            yield public(MissionEnded(mission_fails(chance.below(DIE), sabotaged=sabotaged)))
        else:
            yield public(GameEnded(state.mole, who_wins(state.mole, table, state.orders)))

    def decide(
        self, state: State, seat: int, action: Move, chance: Chance
    ) -> Iterator[Addressed[Event]]:
        if isinstance(action, Send):
            yield public(Called(action.crew))
        else:
            yield private(Sealed(seat, action), seat)
            yield public(Answered(seat))

    def evolve(self, state: State, event: Event) -> State:
        match event:
            case MoleChosen():
                return replace(state, mole=event.seat)
            case Sealed():
                return replace(state, orders=(*state.orders, event))
            case MissionEnded():
                state = replace(state, orders=())
        return replace(state, table=self.observe(state.table, event))

    def observe(self, view: View, event: Event) -> View:
        match event:
            case MoleChosen():
                return replace(view, is_mole=True)
            case LeaderNamed():
                return replace(view, waiting=(event.seat,), leader=event.seat)
            case Called():
                return replace(view, waiting=event.seats, leader=None)
            case Answered():
                return replace(view, waiting=tuple(s for s in view.waiting if s != event.seat))
            case MissionEnded():
                return replace(view, failed=(*view.failed, event.failed))
            case GameEnded():
                return replace(view, winners=event.winners)
        return view

    def view(self, state: State, seat: int | None) -> View:
        return replace(state.table, seat=seat, is_mole=seat is not None and seat == state.mole)

    def choices(self, view: View) -> list[Choice[Move]]:
        if view.leader is not None:
            return [Choice(Send, crew=Subset(range(view.players), CREW))]
        if len(view.failed) < MISSIONS:
            # The loyal are asked too, with one answer: to skip them would expose the mole.
            return [Choice(Work, sabotage=[False, True] if view.is_mole else [False])]
        return [Choice(Accuse, suspect=[seat for seat in range(view.players) if seat != view.seat])]

    def to_act(self, state: State) -> tuple[int, ...]:
        return state.table.waiting

    def winners(self, state: State) -> tuple[int, ...] | None:
        return state.table.winners

    def roles(self, state: State) -> tuple[str, ...]:
        seats = range(state.table.players)
        return tuple("mole" if seat == state.mole else "loyal" for seat in seats)

    def notebook(self, log: Log, lang: str) -> Notebook:
        return suspicions(log, lang)

    def imagine(self, log: Log, chance: Chance) -> Iterator[Addressed[Event]]:
        return sample_history(log, chance)


MOLE = Mole()
