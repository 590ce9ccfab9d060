"""Which of the Coup's events can stand where in a log."""

from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.checks import (
    Known,
    are_undealt,
    by_awaited_seat,
    known_hands,
    when,
)
from deduction_core.games.cluelo.state import to_call
from deduction_core.games.cluelo.terms import ADVANTAGE_CARDS, BETTING_ROUNDS, ENTRY_PRICE, PLACES

_DOWN_CARDS = 2


def _coup_started(known: Known, event: ev.CoupStarted) -> bool:
    return by_awaited_seat(known, event) and known.table.tokens[event.seat] >= ENTRY_PRICE


def _nobody_joined(known: Known, event: ev.NobodyJoined) -> bool:
    return not known.table.waiting and known.table.coup.entrants == (event.seat,)


def _down_cards_dealt(known: Known, event: ev.DownCardsDealt) -> bool:
    table, hand = known.table, known_hands(known).get(event.seat)
    due = not table.waiting and event.seat in table.coup.entrants
    return (
        due and hand is not None and not hand.down and are_undealt(known, event.cards, _DOWN_CARDS)
    )


def _up_cards_dealt(known: Known, event: ev.UpCardsDealt) -> bool:
    coup = known.table.coup
    each = 2 if coup.round else 1
    return (
        not known.table.waiting
        and coup.round < BETTING_ROUNDS
        and len(coup.contenders) > 1
        and sorted(event.seats) == sorted(coup.contenders)
        and list(map(len, event.cards)) == [each] * len(event.seats)
        and are_undealt(known, sum(event.cards, ()), each * len(event.seats))
        and all(hand.down for seat, hand in known_hands(known).items() if seat in event.seats)
    )


def _cards_swapped(known: Known, event: ev.CardsSwapped) -> bool:
    up, hand = known.table.coup.up, known_hands(known).get(event.seat)
    if "up" not in event.places:
        possible = (event.up,) == up[event.seat]
    elif hand is None:
        possible = are_undealt(known, (event.up,), 1)
    else:
        possible = event.up in hand.advantage
    in_order = event.places == tuple([place for place in PLACES if place in event.places])
    return by_awaited_seat(known, event) and bool(event.places) and in_order and possible


def _advantage_used(known: Known, event: ev.AdvantageUsed) -> bool:
    table, hand = known.table, known_hands(known).get(event.seat)
    if hand is None or event.seat != table.turn or table.coup.round != 1:
        return False
    held, up = {*event.down, *event.advantage}, table.coup.up[event.seat]
    # The card that lay face up has left the table, so only now does it show again.
    turned = tuple(held.difference(hand.down, hand.advantage))
    return (
        (len(event.down), len(event.advantage)) == (_DOWN_CARDS, ADVANTAGE_CARDS)
        and len(held.difference(up)) == _DOWN_CARDS + ADVANTAGE_CARDS
        and are_undealt(known, turned, int("up" in table.coup.swapped))
    )


def _checked(known: Known, event: ev.Checked) -> bool:
    return by_awaited_seat(known, event) and not any(known.table.coup.bets)


def _bet_made(known: Known, event: ev.BetPlaced | ev.Raised) -> bool:
    bets, seat = known.table.coup.bets, event.seat
    total = event.total if isinstance(event, ev.Raised) else event.amount
    means = bets[seat] + known.table.tokens[seat]
    return by_awaited_seat(known, event) and max(bets) < total <= means


def _called(known: Known, event: ev.Called) -> bool:
    return by_awaited_seat(known, event) and event.amount == to_call(known.table, event.seat)


def _folded(known: Known, event: ev.Folded) -> bool:
    return by_awaited_seat(known, event) and len(known.table.coup.contenders) > 1


def _bet_returned(known: Known, event: ev.BetReturned) -> bool:
    bets = known.table.coup.bets
    return not known.table.waiting and bets[event.seat] - event.amount == sorted(bets)[-2]


def _hand_shown(known: Known, event: ev.HandShown) -> bool:
    coup, hand = known.table.coup, known_hands(known).get(event.seat)
    down, up = event.cards[:_DOWN_CARDS], event.cards[_DOWN_CARDS:]
    return (
        not known.table.waiting
        and coup.round == BETTING_ROUNDS
        and event.seat in coup.contenders
        and up == coup.up[event.seat]
        and (are_undealt(known, down, _DOWN_CARDS) if hand is None else down == hand.down)
    )


def _pot_shared(known: Known, event: ev.PotShared) -> bool:
    coup = known.table.coup
    return (
        not known.table.waiting
        and len({event.investigator, event.opportunist}.intersection(coup.contenders)) == 2
        and event.investigator_share + event.opportunist_share == coup.pot
    )


def _pot_taken(known: Known, event: ev.PotTaken) -> bool:
    coup = known.table.coup
    return coup.contenders == (event.seat,) and event.amount == coup.pot


CHECKS = (
    when(ev.CoupStarted, _coup_started, "turn"),
    when(ev.Joined, by_awaited_seat, "join"),
    when(ev.Declined, by_awaited_seat, "join"),
    when(ev.NobodyJoined, _nobody_joined, "join"),
    when(ev.DownCardsDealt, _down_cards_dealt, "join"),
    when(ev.UpCardsDealt, _up_cards_dealt, "join", "bet"),
    when(ev.CardsKept, by_awaited_seat, "swap"),
    when(ev.CardsSwapped, _cards_swapped, "swap"),
    when(ev.AdvantageUsed, _advantage_used, "bet"),
    when(ev.Checked, _checked, "bet"),
    when(ev.BetPlaced, _bet_made, "bet"),
    when(ev.Called, _called, "bet"),
    when(ev.Raised, _bet_made, "bet"),
    when(ev.Folded, _folded, "bet"),
    when(ev.BetReturned, _bet_returned, "bet"),
    when(ev.HandShown, _hand_shown, "bet"),
    when(ev.PotShared, _pot_shared, "bet"),
    when(ev.PotTaken, _pot_taken, "bet"),
)
