"""The reducers. The state and a view go through the same ones, so they cannot drift apart."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar, cast, get_args

from deduction_core.gamekit import dispatch_table, fast_replacer, memoized, replace_at
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.state import (
    Hand,
    PublicState,
    Sighting,
    State,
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
    hand_with, table_with = fast_replacer(Hand), fast_replacer(PublicState)


E = TypeVar("E", bound=ev.AnyEvent)
Part = TypeVar("Part")

_Pile: TypeAlias = tuple[str, ...]
_Reducer: TypeAlias = Callable[[Part, E], Part]
_HandReducer: TypeAlias = tuple[Callable[[E], int], _Reducer[Hand, E]]
"""Whose hand changes, and how."""
_Reducers: TypeAlias = tuple[
    _Reducer[PublicState, E] | None,
    _HandReducer[E] | None,
    _Reducer[_Pile, E] | None,
    _Reducer[ev.Solution, E] | None,
]


def evolve(state: State, event: ev.AnyEvent) -> State:
    on_table, on_hands, on_pile, on_solution = _REDUCERS[type(event)]
    hands = state.hands
    if on_hands:
        whose, on_hand = on_hands
        owner = whose(event)
        hands = replace_at(hands, owner, on_hand(hands[owner], event))
    return new_state(
        on_table(state.table, event) if on_table else state.table,
        hands,
        on_pile(state.pile, event) if on_pile else state.pile,
        on_solution(state.solution, event) if on_solution else state.solution,
    )


def observe(view: View, event: ev.AnyEvent) -> View:
    on_table, on_hands, _, _ = _REDUCERS[type(event)]
    hand = view.hand
    if on_hands:
        whose, on_hand = on_hands
        if whose(event) == view.seat:
            hand = on_hand(hand, event)
    return new_view(view.seat, on_table(view.table, event) if on_table else view.table, hand)


def _fugitive_named(table: PublicState, event: ev.FugitiveNamed) -> PublicState:
    return table_with(table, fugitive=event.seat, phase="choose_solution", waiting=(event.seat,))


def _table_set(table: PublicState, event: ev.TableSet) -> PublicState:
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


def _reshuffled(table: PublicState, event: ev.Reshuffled) -> PublicState:
    return table_with(table, pile=event.pile, reshuffles_left=table.reshuffles_left - 1)


def _turn_began(table: PublicState, event: ev.TurnBegan) -> PublicState:
    return table_with(table, phase="play", waiting=(event.seat,), pile=table.pile - 1)


def _tile_swapped(table: PublicState, event: ev.TileSwapped) -> PublicState:
    tiles = replace_at(table.tiles, event.seat, event.taken)
    if event.holder is not None:
        tiles = replace_at(tiles, event.holder, event.given)
    return table_with(table, tiles=tiles)


def _suggested(table: PublicState, event: ev.Suggested) -> PublicState:
    asked = others(table.players, event.seat, table.fugitive)
    named = event.suspect, event.vehicle, event.city
    return table_with(table, phase="refute", waiting=asked, asked_for=named)


def _lead_followed(table: PublicState, event: ev.LeadFollowed) -> PublicState:
    asked = others(table.players, event.seat)
    fitting = table.options.deck.index.having[event.feature]
    return table_with(table, phase="answer_lead", waiting=asked, asked_for=fitting)


def _ask_next(table: PublicState, event: ev.Passed | ev.LeadAnswered) -> PublicState:
    if len(table.waiting) > 1:
        return table_with(table, waiting=table.waiting[1:])
    return _card_resolved(table, event)


def _card_resolved(table: PublicState, event: ev.AnyEvent) -> PublicState:
    return table_with(table, phase="accuse_or_end", waiting=(table.turn,))


def _tip_passed(table: PublicState, event: ev.TipPassed) -> PublicState:
    return table_with(table, phase="answer_tip", waiting=(event.target,))


def _reward_discarded(table: PublicState, event: ev.RewardDiscarded) -> PublicState:
    return table_with(table, pile=table.pile - 1)


def _next_turn(table: PublicState, event: ev.TurnEnded | ev.Declined | ev.Accused) -> PublicState:
    if table.phase == "last_round":
        waiting = table.waiting[1:]
        return table_with(table, waiting=waiting, turn=waiting[0] if waiting else table.turn)
    still_in = detectives_from(table, event.seat + 1)
    turn = still_in[0] if still_in else table.turn
    return table_with(table, phase="draw", turn=turn, waiting=(), asked_for=())


def _last_round_began(table: PublicState, event: ev.LastRoundBegan) -> PublicState:
    return table_with(table, phase="last_round", waiting=detectives_from(table, event.seat))


def _accused(table: PublicState, event: ev.Accused) -> PublicState:
    if event.correct:
        return table
    return _next_turn(table_with(table, eliminated=(*table.eliminated, event.seat)), event)


def _game_ended(table: PublicState, event: ev.GameEnded) -> PublicState:
    return table_with(table, phase="over", waiting=(), asked_for=(), result=event)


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


def _card_seen(hand: Hand, event: ev.CardSeen) -> Hand:
    return _noted(hand, event.holder, event.card)


def _card_shown(hand: Hand, event: ev.CardShown) -> Hand:
    return _noted(hand, event.seat, event.card)


def _cards_handed(hand: Hand, event: ev.CardsHanded) -> Hand:
    return _noted(hand, event.seat, *event.cards)


def _solution_seen(hand: Hand, event: ev.SolutionSeen) -> Hand:
    return hand_with(hand, solution=event.cards)


def _tip_read(hand: Hand, event: ev.TipRead) -> Hand:
    return hand_with(hand, tip=event.card)


def _tip_returned(hand: Hand, event: ev.TipAnswered) -> Hand:
    return hand_with(hand, tip=None)


def _pile_stacked(pile: _Pile, event: ev.PileStacked) -> _Pile:
    return event.cards


def _top_card_taken(pile: _Pile, event: ev.CardDrawn | ev.RewardDiscarded) -> _Pile:
    return pile[1:]


def _solution_hidden(solution: ev.Solution, event: ev.SolutionHidden) -> ev.Solution:
    return event.cards


class _HasSeat(Protocol):
    @property
    def seat(self) -> int: ...


def _its_seat(event: _HasSeat) -> int:
    return event.seat


def _recipient(event: ev.CardShown | ev.CardsHanded) -> int:
    return event.to


def _on(
    event: type[E],
    *,
    table: _Reducer[PublicState, E] | None = None,
    hand: _HandReducer[E] | None = None,
    pile: _Reducer[_Pile, E] | None = None,
    solution: _Reducer[ev.Solution, E] | None = None,
) -> tuple[type, _Reducers[ev.AnyEvent]]:
    """An event class with a reducer for each part of the state that it changes."""
    # The cast is safe because the reducers are looked up by the class of the event they get.
    return event, cast("_Reducers[ev.AnyEvent]", (table, hand, pile, solution))


_REDUCERS = dispatch_table(
    get_args(ev.AnyEvent),
    _on(ev.FugitiveNamed, table=_fugitive_named),
    _on(ev.SolutionHidden, solution=_solution_hidden),
    _on(ev.SolutionSeen, hand=(_its_seat, _solution_seen)),
    _on(ev.TableSet, table=_table_set),
    _on(ev.HandDealt, hand=(_its_seat, _hand_dealt)),
    _on(ev.PileStacked, pile=_pile_stacked),
    _on(ev.Reshuffled, table=_reshuffled),
    _on(ev.TurnBegan, table=_turn_began),
    _on(ev.CardDrawn, hand=(_its_seat, _card_drawn), pile=_top_card_taken),
    _on(ev.CardPlayed, hand=(_its_seat, _card_played)),
    _on(ev.TileSwapped, table=_tile_swapped),
    _on(ev.Suggested, table=_suggested),
    _on(ev.LeadFollowed, table=_lead_followed),
    _on(ev.Passed, table=_ask_next),
    _on(ev.Refuted, table=_card_resolved),
    _on(ev.LeadAnswered, table=_ask_next),
    _on(ev.CardShown, hand=(_recipient, _card_shown)),
    _on(ev.RewardDiscarded, table=_reward_discarded, pile=_top_card_taken),
    _on(ev.Searched, table=_card_resolved),
    _on(ev.GroupSearched, table=_card_resolved),
    _on(ev.CardSeen, hand=(_its_seat, _card_seen)),
    _on(ev.TipPassed, table=_tip_passed),
    _on(ev.TipRead, hand=(_its_seat, _tip_read)),
    _on(ev.TipAnswered, table=_card_resolved, hand=(_its_seat, _tip_returned)),
    _on(ev.CardsHanded, hand=(_recipient, _cards_handed)),
    _on(ev.TurnEnded, table=_next_turn),
    _on(ev.LastRoundBegan, table=_last_round_began),
    _on(ev.Declined, table=_next_turn),
    _on(ev.Accused, table=_accused),
    _on(ev.GameEnded, table=_game_ended),
)
