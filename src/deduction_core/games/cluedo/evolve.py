"""The reducers. The state and a view go through the same ones, so they cannot drift apart."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, get_args

from deduction_core.gamekit import fast_replacer, memoized, replace_at
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.state import (
    Hand,
    Sighting,
    State,
    Table,
    View,
    detectives_from,
    new_state,
    new_view,
    others,
)

if TYPE_CHECKING:
    # mypy checks the names and types of the changes only for attrs' own function.
    from attrs import evolve as hand_with
    from attrs import evolve as table_with
else:
    hand_with, table_with = fast_replacer(Hand), fast_replacer(Table)


def evolve(state: State, event: ev.AnyEvent) -> State:
    on_table, (whose, on_hand), on_pile = _REDUCERS[type(event)]
    table, hands, pile = state.table, state.hands, state.pile
    if on_table:
        table = on_table(table, event)
    if on_hand:
        owner = getattr(event, whose)
        hands = replace_at(hands, owner, on_hand(hands[owner], event))
    if on_pile:
        pile = on_pile(pile, event)
    solution = event.cards if type(event) is ev.SolutionHidden else state.solution
    return new_state(table, hands, pile, solution)


def observe(view: View, event: ev.AnyEvent) -> View:
    on_table, (whose, on_hand), _ = _REDUCERS[type(event)]
    table, hand = view.table, view.hand
    if on_table:
        table = on_table(table, event)
    if on_hand and getattr(event, whose) == view.seat:
        hand = on_hand(hand, event)
    return new_view(view.seat, table, hand)


def _fugitive_named(table: Table, event: ev.FugitiveNamed) -> Table:
    return table_with(table, fugitive=event.seat, phase="choose_solution", waiting=(event.seat,))


def _table_set(table: Table, event: ev.TableSet) -> Table:
    return table_with(
        table,
        phase="draw",
        turn=detectives_from(table, 0)[0],
        waiting=(),
        hand_sizes=event.hand_sizes,
        tiles=event.tiles,
        pile=event.pile,
        reshuffles_left=table.options.reshuffles if table.fugitive is None else 0,
    )


def _reshuffled(table: Table, event: ev.Reshuffled) -> Table:
    return table_with(table, pile=event.pile, reshuffles_left=table.reshuffles_left - 1)


def _turn_began(table: Table, event: ev.TurnBegan) -> Table:
    return table_with(table, phase="play", waiting=(event.seat,), pile=table.pile - 1)


def _tile_swapped(table: Table, event: ev.TileSwapped) -> Table:
    tiles = replace_at(table.tiles, event.seat, event.taken)
    if event.holder is not None:
        tiles = replace_at(tiles, event.holder, event.given)
    return table_with(table, tiles=tiles)


def _suggested(table: Table, event: ev.Suggested) -> Table:
    asked = others(table.players, event.seat, table.fugitive)
    named = event.suspect, event.vehicle, event.city
    return table_with(table, phase="refute", waiting=asked, asked_for=named)


def _lead_followed(table: Table, event: ev.LeadFollowed) -> Table:
    asked = others(table.players, event.seat)
    fitting = table.options.deck.index.having[event.feature]
    return table_with(table, phase="answer_lead", waiting=asked, asked_for=fitting)


def _ask_next(table: Table, event: ev.Passed | ev.LeadAnswered) -> Table:
    if len(table.waiting) > 1:
        return table_with(table, waiting=table.waiting[1:])
    return _card_resolved(table, event)


def _card_resolved(table: Table, event: ev.AnyEvent) -> Table:
    return table_with(table, phase="accuse_or_end", waiting=(table.turn,))


def _tip_passed(table: Table, event: ev.TipPassed) -> Table:
    return table_with(table, phase="answer_tip", waiting=(event.target,))


def _reward_discarded(table: Table, event: ev.RewardDiscarded) -> Table:
    return table_with(table, pile=table.pile - 1)


def _next_turn(table: Table, event: ev.TurnEnded | ev.Declined | ev.Accused) -> Table:
    if table.phase == "last_round":
        waiting = table.waiting[1:]
        return table_with(table, waiting=waiting, turn=waiting[0] if waiting else table.turn)
    still_in = detectives_from(table, event.seat + 1)
    turn = still_in[0] if still_in else table.turn
    return table_with(table, phase="draw", turn=turn, waiting=(), asked_for=())


def _last_round_began(table: Table, event: ev.LastRoundBegan) -> Table:
    return table_with(table, phase="last_round", waiting=detectives_from(table, event.seat))


def _accused(table: Table, event: ev.Accused) -> Table:
    if event.correct:
        return table
    return _next_turn(table_with(table, eliminated=(*table.eliminated, event.seat)), event)


def _game_ended(table: Table, event: ev.GameEnded) -> Table:
    return table_with(table, phase="over", waiting=(), asked_for=(), result=event)


_ON_TABLE: dict[type, Callable[[Table, Any], Table]] = {
    ev.FugitiveNamed: _fugitive_named,
    ev.TableSet: _table_set,
    ev.Reshuffled: _reshuffled,
    ev.TurnBegan: _turn_began,
    ev.TileSwapped: _tile_swapped,
    ev.Suggested: _suggested,
    ev.LeadFollowed: _lead_followed,
    ev.Passed: _ask_next,
    ev.LeadAnswered: _ask_next,
    ev.Refuted: _card_resolved,
    ev.Searched: _card_resolved,
    ev.GroupSearched: _card_resolved,
    ev.TipPassed: _tip_passed,
    ev.TipAnswered: _card_resolved,
    ev.RewardDiscarded: _reward_discarded,
    ev.TurnEnded: _next_turn,
    ev.LastRoundBegan: _last_round_began,
    ev.Declined: _next_turn,
    ev.Accused: _accused,
    ev.GameEnded: _game_ended,
}


def _hand_dealt(hand: Hand, event: ev.HandDealt) -> Hand:
    return hand_with(hand, cards=event.cards, detective_cards=event.detective_cards)


def _card_drawn(hand: Hand, event: ev.CardDrawn) -> Hand:
    return hand_with(hand, detective_cards=(*hand.detective_cards, event.card))


def _card_played(hand: Hand, event: ev.CardPlayed) -> Hand:
    first, second = hand.detective_cards
    return hand_with(hand, detective_cards=(second if first == event.card else first,))


_sighting = memoized(Sighting)


def _noted(hand: Hand, holder: int, *cards: str) -> Hand:
    for card in cards:
        for sighting in hand.seen:
            if sighting.card == card:
                break
        else:
            hand = hand_with(hand, seen=(*hand.seen, _sighting(card, holder)))
    return hand


# For each event that changes a hand: the field that says whose, and how.
_ON_HAND: dict[type, tuple[str, Callable[[Hand, Any], Hand]]] = {
    ev.HandDealt: ("seat", _hand_dealt),
    ev.SolutionSeen: ("seat", lambda hand, event: hand_with(hand, solution=event.cards)),
    ev.CardDrawn: ("seat", _card_drawn),
    ev.CardPlayed: ("seat", _card_played),
    ev.CardSeen: ("seat", lambda hand, event: _noted(hand, event.holder, event.card)),
    ev.CardShown: ("to", lambda hand, event: _noted(hand, event.seat, event.card)),
    ev.CardsHanded: ("to", lambda hand, event: _noted(hand, event.seat, *event.cards)),
    ev.TipRead: ("seat", lambda hand, event: hand_with(hand, tip=event.card)),
    ev.TipAnswered: ("seat", lambda hand, event: hand_with(hand, tip=None)),
}

_ON_PILE: dict[type, Callable[[tuple[str, ...], Any], tuple[str, ...]]] = {
    ev.PileStacked: lambda pile, event: event.cards,
    ev.CardDrawn: lambda pile, event: pile[1:],
    ev.RewardDiscarded: lambda pile, event: pile[1:],
}

_Reducer = Callable[[Any, Any], Any] | None
_REDUCERS: dict[type, tuple[_Reducer, tuple[str, _Reducer], _Reducer]] = {
    kind: (_ON_TABLE.get(kind), _ON_HAND.get(kind, ("", None)), _ON_PILE.get(kind))
    for kind in get_args(ev.AnyEvent)
}
