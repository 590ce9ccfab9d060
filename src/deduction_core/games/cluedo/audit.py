"""Which events can stand where in a log of Cluedo.

Every check gets the state if the log is a full one, and otherwise the view of the log's seat. What
a view does not show is taken on trust.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, get_args

from deduction_core.gamekit import Audience, Audit, dispatch_table
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.decide import DEALER, discards
from deduction_core.games.cluedo.offers import DetectiveKind
from deduction_core.games.cluedo.options import Options
from deduction_core.games.cluedo.state import Hand, Phase, State, View, detectives_from, others

E = TypeVar("E", bound=ev.AnyEvent)
Known: TypeAlias = State | View
_Check: TypeAlias = tuple[tuple[Phase, ...], Callable[[Known, Any], bool]]

_TIPS = ("secret_tip_all", "secret_tip_one")
_EFFECTS: dict[DetectiveKind, tuple[type, ...]] = {
    "suggestion": (ev.Suggested, ev.TileSwapped),
    "suggestion_or_travel": (ev.Suggested, ev.TileSwapped),
    "single_search": (ev.Searched,),
    "group_search_left": (ev.GroupSearched,),
    "group_search_right": (ev.GroupSearched,),
    "hot_lead": (ev.LeadFollowed,),
    "secret_tip_all": (ev.TipPassed,),
    "secret_tip_one": (ev.TipPassed,),
}
"""What can come right after a card of each kind is played."""


class CluedoAudit(Audit[State, View, ev.AnyEvent]):
    def __init__(self, options: Options) -> None:
        self._index = index = options.deck.index
        # Actions call a detective card a card, too.
        cards = {*index.identities, *index.detective}
        self.values = {"card": cards, "detective_card": index.detective}
        self._last_seen: ev.AnyEvent | None = None

    def may_address(self, event: ev.AnyEvent, audience: Audience) -> bool:
        match event:
            case ev.CardDrawn() | ev.CardSeen() | ev.HandDealt() | ev.SolutionSeen():
                return audience == (event.seat,)
            case ev.CardShown() | ev.CardsHanded():
                return audience in ((event.seat, event.to), (event.to, event.seat))
            case ev.CardPlayed() if self._index.detective[event.card].kind in _TIPS:
                return audience == (event.seat,)
            case ev.TipRead():
                return audience != "all" and len(audience) == 2 and event.seat in audience
            case ev.SolutionHidden() | ev.PileStacked():
                return audience == ()
            case _:
                return audience == "all"

    def can_follow(self, known: Known, event: ev.AnyEvent) -> bool:
        if isinstance(known, View) and not self._is_next(known, event):
            return False
        phases, fits = _CHECKS[type(event)]
        return known.table.phase in phases and fits(known, event)

    def can_pause(self, state: State) -> bool:
        table = state.table
        match table.phase:
            case "play":
                return len(state.hands[table.turn].detective_cards) == 2
            case "refute" | "answer_lead":
                return _can_answer(state, table.waiting[0])
            case "answer_tip":
                return state.hands[table.waiting[0]].tip is not None
            case _:
                return True

    def _is_next(self, view: View, event: ev.AnyEvent) -> bool:
        """A view does not show who has drawn or played a card, so the event before has to."""
        last, self._last_seen = self._last_seen, event
        match last:
            case ev.TurnBegan() if last.seat == view.seat:
                return isinstance(event, ev.CardDrawn)
            case ev.CardPlayed():
                return isinstance(event, _EFFECTS[self._index.detective[last.card].kind])
            case ev.TileSwapped():
                return isinstance(event, ev.Suggested | ev.TurnEnded)
            case ev.TurnBegan() | ev.CardDrawn():
                return isinstance(event, ev.CardPlayed | ev.TipPassed | ev.Accused)
            case _:
                return True


def _hand(known: Known, seat: int) -> Hand | None:
    if isinstance(known, State):
        return known.hands[seat]
    return known.hand if known.seat == seat else None


def _can_answer(state: State, seat: int) -> bool:
    return any(map(state.hands[seat].cards.__contains__, state.table.asked_for))


def _may_hold(known: Known, seat: int, card: str) -> bool:
    if isinstance(known, State):
        return card in known.hands[seat].cards
    is_identity = card in known.table.options.deck.index.identities
    return is_identity and (card in known.hand.cards) == (seat == known.seat)


def _is_triple(known: Known, suspect: str, vehicle: str, city: str) -> bool:
    index = known.table.options.deck.index
    return suspect in index.suspects and vehicle in index.vehicles and city in index.cities


def _is_solution(known: Known, cards: ev.Solution) -> bool:
    return cards == known.solution if isinstance(known, State) else _is_triple(known, *cards)


def _awaited(known: Known, event: ev.TipAnswered | ev.Declined) -> bool:
    return known.table.waiting[:1] == (event.seat,)


def _has_played(known: Known, seat: int) -> bool:
    """Whether it is this seat's turn, and it has played its detective card."""
    hand = _hand(known, seat)
    return seat == known.table.turn and (hand is None or len(hand.detective_cards) == 1)


def _fugitive_named(known: Known, event: ev.FugitiveNamed) -> bool:
    return known.table.options.variant == "one_against_all" and event.seat == DEALER


def _solution_hidden(known: Known, event: ev.SolutionHidden) -> bool:
    return _is_triple(known, *event.cards)


def _solution_seen(known: Known, event: ev.SolutionSeen) -> bool:
    entitled = event.seat in (known.table.fugitive, *known.table.eliminated)
    return entitled and _hand(known, event.seat) is not None and _is_solution(known, event.cards)


def _table_set(known: Known, event: ev.TableSet) -> bool:
    table, index = known.table, known.table.options.deck.index
    each, more = divmod(len(index.identities) - len(index.categories), table.players)
    longer = others(table.players, DEALER)[:more]
    return (
        (table.fugitive is None) == (table.options.variant == "standard")
        and (isinstance(known, View) or _is_triple(known, *known.solution))
        and event.hand_sizes == tuple(each + (seat in longer) for seat in range(table.players))
        and len(event.tiles) == len(set(event.tiles) & set(index.cities)) == table.players
        and event.pile == len(index.pile) - len(detectives_from(table, 0))
    )


def _hand_dealt(known: Known, event: ev.HandDealt) -> bool:
    table, hand = known.table, _hand(known, event.seat)
    free = set(table.options.deck.index.identities)
    if isinstance(known, State):
        free = free.difference(known.solution, *(each.cards for each in known.hands))
    return (
        hand is not None
        and not hand.cards
        and len(event.cards) == len(free.intersection(event.cards)) == table.hand_sizes[event.seat]
        and len(event.detective_cards) == (event.seat != table.fugitive)
    )


def _pile_stacked(known: Known, event: ev.PileStacked) -> bool:
    return (
        isinstance(known, State)
        and not known.pile
        and all(hand.cards for hand in known.hands)
        and len(event.cards) == known.table.pile
        and sorted(event.cards) == sorted(discards(known))
    )


def _reshuffled(known: Known, event: ev.Reshuffled) -> bool:
    table = known.table
    most = len(table.options.deck.index.pile) - table.players
    return not table.pile and table.reshuffles_left > 0 and 0 < event.pile <= most


def _turn_began(known: Known, event: ev.TurnBegan) -> bool:
    table = known.table
    dealt = known.seat is None or known.hand.cards if isinstance(known, View) else known.pile
    due = event.seat == table.turn and event.seat not in table.eliminated
    return due and table.pile > 0 and bool(dealt)


def _card_drawn(known: Known, event: ev.CardDrawn) -> bool:
    if isinstance(known, View):
        return event.seat == known.seat and _has_played(known, event.seat)
    on_top = len(known.pile) > known.table.pile and event.card == known.pile[0]
    return on_top and event.seat == known.table.turn


def _card_played(known: Known, event: ev.CardPlayed) -> bool:
    hand = _hand(known, event.seat)
    return event.seat == known.table.turn and (hand is None or event.card in hand.detective_cards)


def _tile_swapped(known: Known, event: ev.TileSwapped) -> bool:
    tiles = known.table.tiles
    return (
        _has_played(known, event.seat)
        and event.given == tiles[event.seat] != event.taken
        and event.taken in known.table.options.deck.index.cities
        and event.holder == (tiles.index(event.taken) if event.taken in tiles else None)
    )


def _suggested(known: Known, event: ev.Suggested) -> bool:
    return (
        _has_played(known, event.seat)
        and event.city == known.table.tiles[event.seat]
        and _is_triple(known, event.suspect, event.vehicle, event.city)
    )


def _lead_followed(known: Known, event: ev.LeadFollowed) -> bool:
    return _has_played(known, event.seat) and event.feature in known.table.options.deck.index.having


def _passed(known: Known, event: ev.Passed) -> bool:
    awaited = event.seat == known.table.waiting[0]
    return awaited and (isinstance(known, View) or not _can_answer(known, event.seat))


def _answered(known: Known, event: ev.Refuted | ev.LeadAnswered) -> bool:
    awaited = event.seat == known.table.waiting[0]
    return awaited and (isinstance(known, View) or _can_answer(known, event.seat))


def _card_shown(known: Known, event: ev.CardShown) -> bool:
    table = known.table
    asked = event.seat != event.to == table.turn and event.card in table.asked_for
    return asked and _may_hold(known, event.seat, event.card)


def _reward_discarded(known: Known, event: ev.RewardDiscarded) -> bool:
    table = known.table
    due = table.fugitive is not None and table.pile > 0
    return due and (isinstance(known, View) or event.card == known.pile[0])


def _aimed(known: Known, event: ev.Searched | ev.TipPassed) -> bool:
    return event.target != event.seat and _has_played(known, event.seat)


def _card_seen(known: Known, event: ev.CardSeen) -> bool:
    looks = event.seat != event.holder and _hand(known, event.seat) is not None
    return looks and _may_hold(known, event.holder, event.card)


def _tip_read(known: Known, event: ev.TipRead) -> bool:
    table = known.table
    return event.seat == table.waiting[0] and (
        table.options.deck.index.detective[event.card].kind in _TIPS
    )


def _cards_handed(known: Known, event: ev.CardsHanded) -> bool:
    return (
        event.seat != event.to == known.table.turn
        and len(set(event.cards)) == len(event.cards)
        and all(_may_hold(known, event.seat, card) for card in event.cards)
    )


def _after_playing(known: Known, event: ev.GroupSearched | ev.TurnEnded) -> bool:
    return _has_played(known, event.seat)


def _last_round_began(known: Known, event: ev.LastRoundBegan) -> bool:
    return event.seat == known.table.turn and not known.table.pile


def _accused(known: Known, event: ev.Accused) -> bool:
    named = event.suspect, event.vehicle, event.city
    judged = isinstance(known, View) or event.correct == (named == known.solution)
    return known.table.waiting[:1] == (event.seat,) and _is_triple(known, *named) and judged


def _game_ended(known: Known, event: ev.GameEnded) -> bool:
    table, solved = known.table, event.ending == "solved"
    if table.fugitive is None:
        winners = table.waiting[:1] if solved else ()
    else:
        winners = detectives_from(table, 0) if solved else (table.fugitive,)
    return (
        event.accuser == (table.waiting[0] if table.waiting else None)
        and solved == (event.accuser is not None)
        and event.winners == winners
        and (event.ending != "escaped" or table.fugitive is not None)
        and _is_solution(known, event.solution)
    )


def _when(event: type[E], fits: Callable[[Known, E], bool], *phases: Phase) -> tuple[type, _Check]:
    """An event class, what else must hold for it, and the phases in which it can happen."""
    return event, (phases, fits)


_CHECKS = dispatch_table(
    get_args(ev.AnyEvent),
    _when(ev.FugitiveNamed, _fugitive_named, "set_up"),
    _when(ev.SolutionHidden, _solution_hidden, "set_up", "choose_solution"),
    _when(ev.SolutionSeen, _solution_seen, "choose_solution", "draw", "last_round"),
    _when(ev.TableSet, _table_set, "set_up", "choose_solution"),
    _when(ev.HandDealt, _hand_dealt, "draw"),
    _when(ev.PileStacked, _pile_stacked, "draw"),
    _when(ev.Reshuffled, _reshuffled, "draw"),
    _when(ev.TurnBegan, _turn_began, "draw"),
    _when(ev.CardDrawn, _card_drawn, "play"),
    _when(ev.CardPlayed, _card_played, "play"),
    _when(ev.TileSwapped, _tile_swapped, "play"),
    _when(ev.Suggested, _suggested, "play"),
    _when(ev.LeadFollowed, _lead_followed, "play"),
    _when(ev.Passed, _passed, "refute", "answer_lead"),
    _when(ev.Refuted, _answered, "refute"),
    _when(ev.LeadAnswered, _answered, "answer_lead"),
    _when(ev.CardShown, _card_shown, "accuse_or_end", "answer_lead"),
    _when(ev.RewardDiscarded, _reward_discarded, "accuse_or_end"),
    _when(ev.Searched, _aimed, "play"),
    _when(ev.GroupSearched, _after_playing, "play"),
    _when(ev.CardSeen, _card_seen, "accuse_or_end"),
    _when(ev.TipPassed, _aimed, "play"),
    _when(ev.TipRead, _tip_read, "answer_tip"),
    _when(ev.TipAnswered, _awaited, "answer_tip"),
    _when(ev.CardsHanded, _cards_handed, "accuse_or_end"),
    _when(ev.TurnEnded, _after_playing, "play", "accuse_or_end"),
    _when(ev.LastRoundBegan, _last_round_began, "draw"),
    _when(ev.Declined, _awaited, "last_round"),
    _when(ev.Accused, _accused, "play", "accuse_or_end", "last_round"),
    _when(ev.GameEnded, _game_ended, "draw", "play", "accuse_or_end", "last_round"),
)
