"""Pairs of histories that some seats must not be able to tell apart.

Only `deduction_core.testing` loads this. It offers each function the positions of many games,
and compares every pair that it yields as the seats named would see it. The Judge knows the whole
story, so only the playing cards are hidden from that seat.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from typing import TypeAlias

from deduction_core import AnySetup, Match
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.state import PublicState, Secrets, View
from deduction_core.games.cluelo.terms import Inquiry

Game: TypeAlias = Match[View, do.AnyAction, ev.AnyEvent]
Rerolls: TypeAlias = Callable[[Game, int], Iterator[Game]]
Pairs: TypeAlias = Iterator[tuple[Game, Game, set[int | None]]]


def declare(setup: AnySetup) -> Iterator[Callable[[Game, Rerolls], Pairs]]:
    """The twins that this table's options allow."""
    yield from (another_paper, another_culprit, another_scapegoat)
    yield from (other_advantage_cards, other_down_cards, another_colour, other_hypothesis_colours)
    yield from (cleaned_or_not, another_accusation, another_deposition)
    if len(setup.options.scenario.characters) > setup.players + 1:
        yield another_eyewitness
        # If all others lie, none can be mistaken for the eyewitness.
        if setup.options.liar_percent < 100:
            yield threatened_or_not


def another_eyewitness(match: Game, rerolls: Rerolls) -> Pairs:
    """No Actor learns who saw the murder, or who lies."""
    for one, other in combinations(_casts(match, rerolls), 2):
        if _secrets(one) != _secrets(other):
            yield one, other, _all_but(match)


def another_paper(match: Game, rerolls: Rerolls) -> Pairs:
    """The others learn only that a paper was filed."""
    if _table(match).phase == "write_paper":
        seat = match.to_act[0]
        legal = match.legal(seat)
        yield _after(match, seat, legal[0]), _after(match, seat, legal[-1]), _all_but(match, seat)


def another_culprit(match: Game, rerolls: Rerolls) -> Pairs:
    """An innocent learns nothing of who is guilty, up to the first turn."""
    if _table(match).phase == "write_paper" and len(match.to_act) == 1:
        one, *rest = _by_culprit(match, rerolls).values()
        for other in rest:
            yield one, other, _all_but(match, _culprit(one), _culprit(other))


def another_scapegoat(match: Game, rerolls: Rerolls) -> Pairs:
    """Nobody learns who is marked: neither the scapegoat, nor as yet the culprit."""
    if _table(match).phase == "write_paper" and len(match.to_act) == 1:
        one, *rest = _judged(match, match.legal(match.to_act[0])[0], rerolls)
        for other in rest:
            ours, theirs = _secrets(one), _secrets(other)
            if ours.culprit == theirs.culprit and ours.scapegoat != theirs.scapegoat:
                yield one, other, _all_but(match)


def other_advantage_cards(match: Game, rerolls: Rerolls) -> Pairs:
    """Advantage cards are their holder's secret, also from the Judge."""
    table = _table(match)
    if table.phase == "turn" and (table.round, table.turn) == (1, table.first):
        yield from _other_cards(match, rerolls)


def other_down_cards(match: Game, rerolls: Rerolls) -> Pairs:
    """Down cards are their holder's secret, whether they were dealt or swapped in."""
    if _table(match).phase == "swap":
        seat = match.to_act[0]
        one, other = (_after(match, seat, swap) for swap in match.legal(seat).choices[1][:2])
        yield one, other, {None, *range(match.setup.seats)} - {seat}
        yield from _other_cards(match, rerolls)


def another_colour(match: Game, rerolls: Rerolls) -> Pairs:
    """Only the Investigator and the Opportunist see whether an inspection was red."""
    if _table(match).phase == "write_paper" and len(match.to_act) == 1:
        worlds = [_coup(world, "inspection") for world in _by_culprit(match, rerolls).values()]
        for red, black in permutations(worlds, 2):
            _, _, weapon, _ = _secrets(red).solution
            if weapon not in _secrets(black).solution:
                seat, *opportunist = _table(red).coup.finders
                one, other = (_after(world, seat, do.Inspect(weapon)) for world in (red, black))
                yield (
                    one,
                    other,
                    _all_but(match, seat, *opportunist, _culprit(red), _culprit(black)),
                )


def other_hypothesis_colours(match: Game, rerolls: Rerolls) -> Pairs:
    """Only the two concerned see the colours of a Hypothesis."""
    if _papers_unwritten(match):
        for red, black in permutations(_by_culprit(match, rerolls).values(), 2):
            seat, (suspect, _, weapon, room) = red.to_act[0], _secrets(red).solution
            one, other = (
                _after(world, seat, do.Hypothesise(suspect, weapon, room)) for world in (red, black)
            )
            told = next(to for to in (_culprit(red), _culprit(black)) if to != seat)
            one, other = (_after(world, seat, do.Share(told)) for world in (one, other))
            yield one, other, _all_but(match, seat, _culprit(red), _culprit(black))


def cleaned_or_not(match: Game, rerolls: Rerolls) -> Pairs:
    """The murder room is searched by the culprit or by an innocent, and is red either way."""
    if _papers_unwritten(match):
        worlds = [_coup(world, "search") for world in _by_culprit(match, rerolls).values()]
        seat, room = worlds[0].to_act[0], _secrets(worlds[0]).solution[-1]
        for one, other in permutations([_after(w, seat, do.Search(room)) for w in worlds], 2):
            if _secrets(one).cleaned and not _secrets(other).cleaned:
                yield one, other, _all_but(match, seat, _culprit(other))


def threatened_or_not(match: Game, rerolls: Rerolls) -> Pairs:
    """The culprit questions the eyewitness, or an honest Witness who happens to say the same."""
    for seen, unseen in permutations(_casts(match, rerolls), 2):
        witness, ordinary = _secrets(seen).eyewitness, _secrets(unseen)
        if witness is None or witness in (ordinary.eyewitness, *ordinary.liars):
            continue
        question = do.Interrogate(witness, _table(seen).characters[0], "motive")
        (one, *_), others = (
            _judged(_culprit_interrogates(cast, rerolls), question, rerolls)
            for cast in (seen, unseen)
        )
        for other in others:
            if _testimony(one) == _testimony(other) and _secrets(one).threatened:
                yield one, other, _all_but(match, _culprit(one))
        return


def another_accusation(match: Game, rerolls: Rerolls) -> Pairs:
    """Of a wrong accusation, the others learn only that it was wrong."""
    if _table(match).phase == "turn":
        seat = match.to_act[0]
        accusations = match.legal(seat).choices[-1]
        one, other = _after(match, seat, accusations[0]), _after(match, seat, accusations[-1])
        if not one.over and not other.over:
            yield one, other, _all_but(match, seat)


def another_deposition(match: Game, rerolls: Rerolls) -> Pairs:
    """Until all have answered, abstaining looks like a wrong deposition, and like a right one."""
    seat, *still_to_answer = match.to_act
    if _table(match).phase == "depose" and still_to_answer:
        legal, silent = match.legal(seat), _after(match, seat, do.Abstain())
        for deposition in (do.Depose(*_secrets(match).solution), legal[-1]):
            if deposition in legal:
                yield silent, _after(match, seat, deposition), _all_but(match, seat)


def _other_cards(match: Game, rerolls: Rerolls) -> Pairs:
    """Other outcomes of the last step that leave the table and the story as they are."""
    for other in rerolls(match, match.step):
        if (_table(other), _secrets(other)) == (_table(match), _secrets(match)):
            hands = enumerate(zip(match.state.hands, other.state.hands, strict=True))
            holders = {seat for seat, (ours, theirs) in hands if ours != theirs}
            yield match, other, {None, *range(match.setup.seats)} - holders


def _casts(match: Game, rerolls: Rerolls) -> list[Game]:
    """When one character is left to pick, the ways in which the Witnesses may then be cast."""
    if _table(match).phase != "pick_character" or len(_table(match).waiting) > 1:
        return []
    return _judged(match, match.legal(match.to_act[0])[0], rerolls)


def _papers_unwritten(match: Game) -> bool:
    return _table(match).phase == "write_paper" and len(match.to_act) == match.setup.players


def _by_culprit(match: Game, rerolls: Rerolls) -> dict[int, Game]:
    """The first turn, once for each culprit. The papers that were missing are all the same."""
    drawn = match.fork()
    while _secrets(drawn).culprit is None:
        _play_first_choice(drawn)
    worlds: dict[int, Game] = {}
    for world in (drawn, *rerolls(drawn, drawn.step)):
        worlds.setdefault(_culprit(world), world)
    return {culprit: _played_until(world, "turn") for culprit, world in worlds.items()}


def _coup(match: Game, inquiry: Inquiry) -> Game:
    """All join and check to the showdown, so there is an Investigator and an Opportunist."""
    return _played_until(_after(match, match.to_act[0], do.StartCoup(inquiry)), inquiry)


def _culprit_interrogates(match: Game, rerolls: Rerolls) -> Game:
    worlds = (_coup(world, "interrogation") for world in _by_culprit(match, rerolls).values())
    return next(world for world in worlds if world.to_act == (_culprit(world),))


def _judged(match: Game, action: do.AnyAction, rerolls: Rerolls) -> list[Game]:
    """An action, with each of the ways in which the Judge, a seat or chance, may then decide."""
    played, judge = _after(match, match.to_act[0], action), _table(match).judge
    if judge is None:
        return [played, *rerolls(played, played.step)]
    return [_after(played, judge, ruling) for ruling in played.legal(judge)]


def _testimony(match: Game) -> list[ev.Testified]:
    return [event for event in match.events(None) if isinstance(event, ev.Testified)]


def _played_until(match: Game, phase: str) -> Game:
    further = match.fork()
    while _table(further).phase != phase:
        _play_first_choice(further)
    return further


def _play_first_choice(match: Game) -> None:
    seat = match.to_act[0]
    match.act(seat, match.legal(seat)[0])


def _after(match: Game, seat: int, action: do.AnyAction) -> Game:
    further = match.fork()
    further.act(seat, action)
    return further


def _table(match: Game) -> PublicState:
    return match.view(None).table


def _secrets(match: Game) -> Secrets:
    secrets: Secrets = match.state.secrets
    return secrets


def _culprit(match: Game) -> int:
    culprit: int = match.state.secrets.culprit
    return culprit


def _all_but(match: Game, *seats: int) -> set[int | None]:
    """A spectator and the other Actors."""
    return {None, *range(match.setup.players)} - set(seats)
