"""Builds the histories that the twins compare."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from deduction_core import Match
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.state import PublicState, Secrets, View
from deduction_core.games.cluelo.terms import Inquiry

Game: TypeAlias = Match[View, do.AnyAction, ev.AnyEvent]
Rerolls: TypeAlias = Callable[[Game, int], Iterator[Game]]
Pairs: TypeAlias = Iterator[tuple[Game, Game, set[int | None]]]


def casts(match: Game, rerolls: Rerolls) -> list[Game]:
    """When one character is left to pick, the ways in which the Witnesses may then be cast."""
    if table_of(match).phase != "pick_character" or len(table_of(match).waiting) > 1:
        return []
    return judged(match, match.legal(match.to_act[0])[0], rerolls)


def papers_unwritten(match: Game) -> bool:
    return table_of(match).phase == "write_paper" and len(match.to_act) == match.setup.players


def by_culprit(match: Game, rerolls: Rerolls) -> dict[int, Game]:
    """The first turn, once for each culprit. The papers that were missing are all the same."""
    drawn = match.fork()
    while secrets_of(drawn).culprit is None:
        _play_first_choice(drawn)
    worlds: dict[int, Game] = {}
    for world in (drawn, *rerolls(drawn, drawn.step)):
        worlds.setdefault(culprit_of(world), world)
    return {culprit: _played_until(world, "turn") for culprit, world in worlds.items()}


def after_coup(match: Game, inquiry: Inquiry) -> Game:
    """All join and check to the showdown, so there is an Investigator and an Opportunist."""
    return _played_until(after(match, match.to_act[0], do.StartCoup(inquiry)), inquiry)


def culprit_interrogates(match: Game, rerolls: Rerolls) -> Game:
    worlds = (after_coup(world, "interrogation") for world in by_culprit(match, rerolls).values())
    return next(world for world in worlds if world.to_act == (culprit_of(world),))


def judged(match: Game, action: do.AnyAction, rerolls: Rerolls) -> list[Game]:
    """An action, with each of the ways in which the Judge, a seat or chance, may then decide."""
    played, judge = after(match, match.to_act[0], action), table_of(match).judge
    if judge is None:
        return [played, *rerolls(played, played.step)]
    return [after(played, judge, ruling) for ruling in played.legal(judge)]


def _played_until(match: Game, phase: str) -> Game:
    further = match.fork()
    while table_of(further).phase != phase:
        _play_first_choice(further)
    return further


def _play_first_choice(match: Game) -> None:
    seat = match.to_act[0]
    match.act(seat, match.legal(seat)[0])


def after(match: Game, seat: int, action: do.AnyAction) -> Game:
    further = match.fork()
    further.act(seat, action)
    return further


def table_of(match: Game) -> PublicState:
    return match.view(None).table


def secrets_of(match: Game) -> Secrets:
    secrets: Secrets = match.state.secrets
    return secrets


def culprit_of(match: Game) -> int:
    culprit: int = match.state.secrets.culprit
    return culprit


def all_but(match: Game, *seats: int) -> set[int | None]:
    """A spectator and the other Actors."""
    return {None, *range(match.setup.players)} - set(seats)
