"""The smallest game: two seats guess a hidden die, both at once. It comes in two versions."""

from typing import Literal

from attrs import frozen

from deduction_core import Action, Choice, Event, Rules, Seat, Upgrade, private, public, replace


@frozen
class Guess(Action):
    type = "guess"
    number: int


@frozen
class Rolled(Event):
    type = "rolled"
    face: int


@frozen
class Guessed(Event):
    type = "guessed"
    seat: Seat
    number: int


@frozen
class Ended(Event):
    type = "ended"
    winners: tuple[Seat, ...]


@frozen
class Options:
    ties: Literal["lose", "share"] = "lose"


@frozen
class Table:
    options: Options
    face: int | None = None
    guesses: tuple[tuple[Seat, int], ...] = ()
    winners: tuple[Seat, ...] | None = None


def renamed(old, new):
    return lambda data: {new if key == old else key: value for key, value in data.items()}


class Die(Rules):
    """Version 2 calls the guess `number`, and a tie now loses."""

    id = "die"
    version = 2
    players = range(2, 3)
    options_type = Options
    view_type = Table
    action_types = (Guess,)
    event_types = (Rolled, Guessed, Ended)
    upgrades = {  # noqa: RUF012
        1: Upgrade(
            options=lambda options: options | {"ties": "share"},
            action=renamed("n", "number"),
            event=renamed("n", "number"),
        )
    }

    def initial_state(self, players, options):
        return Table(options)

    def advance(self, state, chance):
        if state.face is None:
            yield Rolled(chance.below(6) + 1)
        else:
            misses = {seat: abs(number - state.face) for seat, number in sorted(state.guesses)}
            best = tuple(seat for seat, miss in misses.items() if miss == min(misses.values()))
            yield public(Ended(best if len(best) == 1 or self.shares(state) else ()))

    def shares(self, state):
        return state.options.ties == "share"

    def decide(self, state, seat, action, chance):
        yield private(Guessed(seat, action.number), seat)

    def evolve(self, state, event):
        match event:
            case Rolled(face):
                return replace(state, face=face)
            case Ended(winners):
                return replace(state, winners=winners)
        return replace(state, guesses=(*state.guesses, (event.seat, event.number)))

    observe = evolve

    def to_act(self, state):
        return (
            () if state.face is None else tuple(s for s in (0, 1) if s not in dict(state.guesses))
        )

    def winners(self, state):
        return state.winners

    def view(self, state, seat):
        own = tuple(guess for guess in state.guesses if guess[0] == seat)
        return replace(state, face=None, guesses=own)

    def choices(self, view):
        return [Choice(Guess, number=range(1, 7))]


@frozen
class OldGuess(Action):
    type = "guess"
    n: int


@frozen
class OldGuessed(Event):
    type = "guessed"
    seat: Seat
    n: int
    number = property(lambda self: self.n)


@frozen
class OldOptions:
    pass


class OldDie(Die):
    version = 1
    options_type = OldOptions
    action_types = (OldGuess,)
    event_types = (Rolled, OldGuessed, Ended)

    def shares(self, state):
        return True

    def decide(self, state, seat, action, chance):
        yield private(OldGuessed(seat, action.n), seat)

    def choices(self, view):
        return [Choice(OldGuess, n=range(1, 7))]


DIE, OLD_DIE = Die(), OldDie()
