"""Mole: one agent sabotages missions in secret, and in the end all say whom they suspect."""

from collections.abc import Iterator

from attrs import frozen

from deduction_core import (
    Action,
    Addressed,
    Chance,
    Choice,
    Event,
    Rules,
    Seat,
    private,
    public,
    replace,
)

MISSIONS = 5


@frozen
class Work(Action):
    type = "work"
    sabotage: bool


@frozen
class Accuse(Action):
    type = "accuse"
    suspect: Seat


@frozen
class MoleChosen(Event):
    type = "mole_chosen"
    seat: Seat


@frozen
class Called(Event):
    type = "called"
    seats: tuple[Seat, ...]


@frozen
class Sealed(Event):
    type = "sealed"
    seat: Seat
    order: Work | Accuse


@frozen
class Answered(Event):
    type = "answered"
    seat: Seat


@frozen
class MissionEnded(Event):
    type = "mission_ended"
    failed: bool


@frozen
class GameEnded(Event):
    type = "game_ended"
    mole: Seat
    winners: tuple[Seat, ...]


@frozen
class View:
    seat: Seat | None
    players: int
    is_mole: bool = False
    waiting: tuple[Seat, ...] = ()
    failed: tuple[bool, ...] = ()
    winners: tuple[Seat, ...] | None = None


@frozen
class State:
    table: View  # What everyone knows is a spectator's view.
    mole: int | None = None
    orders: tuple[Sealed, ...] = ()


class Mole(Rules[object, State, View, Work | Accuse, Event]):
    id = "mole"
    players = range(3, 7)
    view_type = View
    action_types = (Work, Accuse)
    event_types = (MoleChosen, Called, Sealed, Answered, MissionEnded, GameEnded)

    def initial_state(self, players: int, options: object) -> State:
        return State(View(None, players))

    def advance(self, state: State, chance: Chance) -> Iterator[Addressed[Event]]:
        table, seats = state.table, range(state.table.players)
        if state.mole is None:
            mole = chance.pick(seats)
            yield private(MoleChosen(mole), mole)
        elif not state.orders:
            crew = chance.shuffled(seats)[:2] if len(table.failed) < MISSIONS else seats
            yield public(Called(tuple(sorted(crew))))
        elif len(table.failed) < MISSIONS:
            bad_luck = chance.below(6) == 0
            yield public(MissionEnded(bad_luck or Sealed(state.mole, Work(True)) in state.orders))
        else:
            right = [seat for seat in seats if Sealed(seat, Accuse(state.mole)) in state.orders]
            winners = [state.mole] if sum(table.failed) > len(right) else right
            yield public(GameEnded(state.mole, tuple(winners)))

    def decide(
        self, state: State, seat: int, action: Work | Accuse, chance: Chance
    ) -> Iterator[Addressed[Event]]:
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
            case Called():
                return replace(view, waiting=event.seats)
            case Answered():
                return replace(view, waiting=tuple(s for s in view.waiting if s != event.seat))
            case MissionEnded():
                return replace(view, failed=(*view.failed, event.failed))
            case GameEnded():
                return replace(view, winners=event.winners)
        return view

    def view(self, state: State, seat: int | None) -> View:
        return replace(state.table, seat=seat, is_mole=seat is not None and seat == state.mole)

    def choices(self, view: View) -> list[Choice[Work | Accuse]]:
        if len(view.failed) < MISSIONS:
            # The loyal are asked too, with one answer: to skip them would expose the mole.
            return [Choice(Work, sabotage=[False, True] if view.is_mole else [False])]
        return [Choice(Accuse, suspect=[seat for seat in range(view.players) if seat != view.seat])]

    def to_act(self, state: State) -> tuple[int, ...]:
        return state.table.waiting

    def winners(self, state: State) -> tuple[int, ...] | None:
        return state.table.winners


MOLE = Mole()
