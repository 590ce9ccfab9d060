"""Pairs of histories that some seats must not be able to tell apart.

Only `deduction_core.testing` loads this. It offers each function the positions of many games,
and compares every pair that it yields as the seats named would see it.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import TypeAlias

from deduction_core import AnySetup, Match
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.state import View, others

Game: TypeAlias = Match[View, do.AnyAction, ev.AnyEvent]
Rerolls: TypeAlias = Callable[[Game, int], Iterator[Game]]
Pairs: TypeAlias = Iterator[tuple[Game, Game, set[int | None]]]


def declare(setup: AnySetup) -> Iterator[Callable[[Game, Rerolls], Pairs]]:
    """The twins that this table's deck allows."""
    index = setup.options.deck.index
    kinds = {index.detective[card].kind for card in index.pile}
    tips = {card for card in index.pile if index.detective[card].kind.startswith("secret_tip")}
    yield from (another_hidden_deal, another_solution)
    if len(set(index.pile)) > 1:
        yield from (another_draw, another_pile)
    smallest_hand = (len(index.identities) - len(index.categories)) // setup.players
    if smallest_hand > 1 and kinds & {"suggestion", "suggestion_or_travel"}:
        yield from (another_card_shown, one_match_or_two)
    if smallest_hand > 1 and kinds & {"single_search", "group_search_left", "group_search_right"}:
        yield another_card_found
    if len(tips) > 1:
        yield another_tip
    if (
        setup.options.variant == "standard"
        and setup.options.reshuffles
        and len(set(index.pile)) > 1
    ):
        yield another_reshuffle


def another_hidden_deal(match: Game, rerolls: Rerolls) -> Pairs:
    """Whoever holds the same cards learns nothing of who holds the others."""
    for other in _redeals(match, rerolls):
        blind = _dealt_alike(match, other)
        if _identities(match) != _identities(other) and blind - {None}:
            yield match, other, blind


def another_solution(match: Game, rerolls: Rerolls) -> Pairs:
    """The others learn nothing of the solution when it is chosen, or a wrong accuser sees it."""
    if match.view(None).table.phase == "choose_solution":
        (fugitive,) = match.to_act
        one, *rest = (_after(match, fugitive, action) for action in match.legal(fugitive)[:3])
    else:
        one, rest = match, list(_redeals(match, rerolls))
    for other in rest:
        if one.state.solution != other.state.solution:
            blind, (seat,) = _dealt_alike(one, other), one.to_act
            yield one, other, blind
            accusation = one.legal(seat)[-1]
            ours, theirs = _after(one, seat, accusation), _after(other, seat, accusation)
            if not ours.over and not theirs.over:
                yield ours, theirs, blind - {seat}


def another_draw(match: Game, rerolls: Rerolls) -> Pairs:
    """Nobody learns which detective card another player draws."""
    seat = match.to_act[0]
    for other in _redeals(match, rerolls):
        if match.view(seat).hand.detective_cards[-1] != other.view(seat).hand.detective_cards[-1]:
            yield match, other, _dealt_alike(match, other)


def another_pile(match: Game, rerolls: Rerolls) -> Pairs:
    """Nobody learns the order of the cards still to be drawn."""
    for other in _redeals(match, rerolls):
        if _identities(match) == _identities(other) and match.state.pile != other.state.pile:
            yield match, other, _dealt_alike(match, other)


def another_reshuffle(match: Game, rerolls: Rerolls) -> Pairs:
    """Nobody learns the order of a new pile, except for the card that they draw from it."""
    table = match.view(None).table
    if table.phase == "accuse_or_end" and not table.pile and table.reshuffles_left:
        one = _after(match, table.turn, do.EndTurn())
        for other in rerolls(one, one.step):
            if one.state.pile != other.state.pile:
                yield one, other, _dealt_alike(one, other)


def another_card_shown(match: Game, rerolls: Rerolls) -> Pairs:
    """Only the two concerned learn which card answered a suggestion, a hot lead or a tip."""
    table, seat = match.view(None).table, match.to_act[0]
    legal = match.legal(seat)
    if isinstance(legal[0], do.Show | do.AnswerTip) and len(legal) > 1:
        one, other = _after(match, seat, legal[0]), _after(match, seat, legal[1])
        yield one, other, _all_but(match, seat, table.turn)


def one_match_or_two(match: Game, rerolls: Rerolls) -> Pairs:
    """Nobody learns whether a refuter had a choice: not while it is asked, and not after."""
    seat = match.to_act[0]
    suggestions = [choice for choice in match.legal(seat).choices if choice.action is do.Suggest]
    for other in _redeals(match, rerolls) if suggestions else ():
        blind, refuter = _dealt_alike(match, other), _first_asked(match, seat)
        ours, theirs = (set(_identities(game)[refuter]) for game in (match, other))
        if seat not in blind:
            continue
        fields = suggestions[0].fields
        for card, *named in product(*fields.values()) if ours != theirs else ():
            counts = {len(ours.intersection(named)), len(theirs.intersection(named))}
            if counts == {1, 2} and (common := sorted(ours & theirs & set(named))):
                asked = [_after(game, seat, do.Suggest(card, *named)) for game in (match, other)]
                yield asked[0], asked[1], blind
                shown = [_after(game, refuter, do.Show(common[0])) for game in asked]
                yield shown[0], shown[1], blind
                break


def another_card_found(match: Game, rerolls: Rerolls) -> Pairs:
    """Only the searcher learns what a search turned up: not even the card's holder does."""
    seat = match.to_act[0]
    for choice in match.legal(seat).choices:
        if choice.action in (do.SingleSearch, do.GroupSearch):
            one = _after(match, seat, choice[0])
            for other in rerolls(one, one.step):
                found = [(_found(one, at), _found(other, at)) for at in range(match.setup.seats)]
                searchers = [at for at, (ours, theirs) in enumerate(found) if ours != theirs]
                # One draw was changed, so one searcher may have seen another card.
                yield one, other, _all_but(match, *searchers[:1])


def another_tip(match: Game, rerolls: Rerolls) -> Pairs:
    """The others learn only who asked whom: not the question, nor how many cards came back."""
    seat = match.to_act[0]
    tips = [choice[0] for choice in match.legal(seat).choices if choice.action is do.SecretTip]
    if len(tips) == 2:
        one, other = (_after(match, seat, tip) for tip in tips)
        (target,) = one.to_act
        blind = _all_but(match, seat, target)
        yield one, other, blind
        one, other = (_after(game, target, game.legal(target)[0]) for game in (one, other))
        yield one, other, blind


def _redeals(match: Game, rerolls: Rerolls) -> Iterator[Game]:
    """Just after the deal, other deals that lay out the same tiles."""
    table = match.view(None).table
    if match.step == (0 if table.fugitive is None else 1):
        for other in rerolls(match, match.step):
            if other.state.table.tiles == table.tiles:
                yield other


def _dealt_alike(one: Game, other: Game) -> set[int | None]:
    """A spectator, and the seats that got the same cards and are not the fugitive of another."""
    ours, theirs = one.state, other.state
    differing = [
        seat
        for seat, (a, b) in enumerate(zip(ours.hands, theirs.hands, strict=True))
        if (a.cards, a.detective_cards) != (b.cards, b.detective_cards)
        or (seat == ours.table.fugitive and ours.solution != theirs.solution)
    ]
    return _all_but(one, *differing)


def _identities(match: Game) -> list[tuple[str, ...]]:
    return [hand.cards for hand in match.state.hands]


def _found(match: Game, seat: int) -> list[ev.CardSeen]:
    events = match.events(seat)
    return [event for event in events if isinstance(event, ev.CardSeen) and event.seat == seat]


def _first_asked(match: Game, seat: int) -> int:
    table = match.view(None).table
    return others(table.players, seat, table.fugitive)[0]


def _after(match: Game, seat: int, action: do.AnyAction) -> Game:
    further = match.fork()
    further.act(seat, action)
    return further


def _all_but(match: Game, *seats: int) -> set[int | None]:
    return {None, *range(match.setup.seats)} - set(seats)
