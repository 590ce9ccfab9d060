"""What the Coup's actions cause. The best and the worst hand share the pot."""

from collections.abc import Callable

from deduction_core import Chance, private, public
from deduction_core.gamekit import cached_public, handler_for
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.addressing import Events
from deduction_core.games.cluelo.poker import category, draw, strength
from deduction_core.games.cluelo.state import Coup, State, to_call
from deduction_core.games.cluelo.terms import BETTING_ROUNDS, PLACES


def deal(state: State, hands: int, size: int, chance: Chance) -> list[tuple[str, ...]]:
    """Hands of this size, from the cards that are neither held nor on the table."""
    taken = sum(state.table.coup.up, ())
    for hand in state.hands:
        taken += hand.advantage + hand.down
    return draw(taken, hands, size, chance)


def close_entries(state: State, chance: Chance) -> Events:
    coup = state.table.coup
    if len(coup.entrants) == 1:
        yield cached_public(ev.NobodyJoined, state.table.turn)
        return
    seats = _dealing_order(coup)
    dealt = deal(state, len(seats), len(PLACES), chance)
    for seat, cards in zip(seats, dealt, strict=True):
        yield private(ev.DownCardsDealt(seat, cards[:-1]), seat)
    yield public(ev.UpCardsDealt(seats, tuple([cards[-1:] for cards in dealt])))


def close_betting(state: State, chance: Chance) -> Events:
    coup = state.table.coup
    second, highest = sorted(coup.bets)[-2:]
    pot = coup.pot - (highest - second)
    if highest > second:
        yield cached_public(ev.BetReturned, coup.bets.index(highest), highest - second)
    if len(coup.contenders) == 1:
        yield cached_public(ev.PotTaken, coup.contenders[0], pot)
    elif coup.round < BETTING_ROUNDS:
        seats = _dealing_order(coup)
        yield public(ev.UpCardsDealt(seats, tuple(deal(state, len(seats), 2, chance))))
    else:
        yield from _showdown(state, pot)


def _showdown(state: State, pot: int) -> Events:
    coup, worth = state.table.coup, {}
    for seat in coup.contenders:
        cards = state.hands[seat].down + coup.up[seat]
        worth[seat] = strength(cards)
        yield public(ev.HandShown(seat, cards, category(worth[seat])))
    # The sort is stable, so equal hands keep their order from the initiator.
    best, *_, worst = sorted(worth, key=worth.__getitem__, reverse=True)
    yield cached_public(ev.PotShared, best, pot - pot // 2, worst, pot // 2)


def _dealing_order(coup: Coup) -> tuple[int, ...]:
    seats = coup.contenders
    return seats[1:] + seats[:1] if seats[0] == coup.entrants[0] else seats


def _swap(state: State, seat: int, action: do.Swap, chance: Chance) -> Events:
    hand = state.hands[seat]
    dealt, advantage = [*hand.down, *state.table.coup.up[seat]], list(hand.advantage)
    for place, card in zip(map(PLACES.index, action.places), action.cards, strict=True):
        advantage[advantage.index(card)], dealt[place] = dealt[place], card
    *down, up = dealt
    yield cached_public(ev.CardsSwapped, seat, action.places, up)
    yield private(ev.AdvantageUsed(seat, tuple(down), tuple(advantage)), seat)


def _call(state: State, seat: int, action: do.Call, chance: Chance) -> Events:
    return (cached_public(ev.Called, seat, to_call(state.table, seat)),)


def _emitting(
    event: Callable[[int], ev.AnyEvent],
) -> Callable[[State, int, do.AnyAction, Chance], Events]:
    """Decides an action whose only event says who did it."""
    return lambda state, seat, action, chance: (cached_public(event, seat),)


def _start_coup(state: State, seat: int, action: do.StartCoup, chance: Chance) -> Events:
    return (cached_public(ev.CoupStarted, seat, action.inquiry),)


def _bet(state: State, seat: int, action: do.Bet, chance: Chance) -> Events:
    return (cached_public(ev.BetPlaced, seat, action.amount),)


def _raise(state: State, seat: int, action: do.Raise, chance: Chance) -> Events:
    return (cached_public(ev.Raised, seat, action.total),)


DECIDERS = (
    handler_for(do.StartCoup, _start_coup),
    handler_for(do.Join, _emitting(ev.Joined)),
    handler_for(do.Decline, _emitting(ev.Declined)),
    handler_for(do.Keep, _emitting(ev.CardsKept)),
    handler_for(do.Swap, _swap),
    handler_for(do.Check, _emitting(ev.Checked)),
    handler_for(do.Bet, _bet),
    handler_for(do.Call, _call),
    handler_for(do.Raise, _raise),
    handler_for(do.Fold, _emitting(ev.Folded)),
)
