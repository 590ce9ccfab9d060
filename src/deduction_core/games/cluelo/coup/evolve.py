"""The reducers for the Coup, from the first token to the payout."""

from deduction_core.gamekit import memoized, replace_at
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.poker import strength
from deduction_core.games.cluelo.reducers import (
    coup_with,
    hand_with,
    its_seat,
    on,
    table_with,
)
from deduction_core.games.cluelo.state import (
    Coup,
    Hand,
    PublicState,
    bettors,
    going_left,
    to_call,
    with_tokens,
)
from deduction_core.games.cluelo.terms import ENTRY_PRICE, Inquiry


def _added(amounts: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    changed = list(amounts)
    changed[seat] += amount
    return tuple(changed)


@memoized
def _new_coup(players: int, seat: int, inquiry: Inquiry) -> Coup:
    return Coup(inquiry, (seat,), (seat,), up=((),) * players, bets=(0,) * players, pot=ENTRY_PRICE)


def _coup_started(table: PublicState, event: ev.CoupStarted) -> PublicState:
    return table_with(
        table,
        phase="join",
        waiting=with_tokens(table, going_left(table.players, event.seat, table.out)[1:]),
        tokens=_added(table.tokens, event.seat, -ENTRY_PRICE),
        coup=_new_coup(table.players, event.seat, event.inquiry),
    )


def _joined(table: PublicState, event: ev.Joined) -> PublicState:
    coup = table.coup
    entrants = (*coup.entrants, event.seat)
    return table_with(
        table,
        waiting=table.waiting[1:],
        tokens=_added(table.tokens, event.seat, -ENTRY_PRICE),
        coup=coup_with(coup, entrants=entrants, contenders=entrants, pot=coup.pot + ENTRY_PRICE),
    )


def _ask_next(table: PublicState, event: ev.Declined | ev.Checked) -> PublicState:
    return table_with(table, waiting=table.waiting[1:])


def _up_cards_dealt(table: PublicState, event: ev.UpCardsDealt) -> PublicState:
    up = list(table.coup.up)
    for seat, cards in zip(event.seats, event.cards, strict=True):
        up[seat] += cards
    coup = coup_with(
        table.coup, up=tuple(up), round=table.coup.round + 1, bets=(0,) * table.players
    )
    if coup.round == 1:
        return table_with(table, phase="swap", waiting=(table.turn,), coup=coup)
    return _open_betting(table, coup)


def _cards_kept(table: PublicState, event: ev.CardsKept) -> PublicState:
    return _open_betting(table, table.coup)


def _cards_swapped(table: PublicState, event: ev.CardsSwapped) -> PublicState:
    up = replace_at(table.coup.up, event.seat, (event.up,))
    return _open_betting(table, coup_with(table.coup, up=up, swapped=event.places))


def _open_betting(table: PublicState, coup: Coup) -> PublicState:
    exposed = [strength(coup.up[seat]) for seat in coup.contenders]
    # Of equal hands this finds the first, which is the nearest to the initiator.
    opener = coup.contenders[exposed.index(min(exposed) if coup.round == 1 else max(exposed))]
    able = bettors(table, opener)
    return table_with(table, phase="bet", waiting=able if len(able) > 1 else (), coup=coup)


def _staked(table: PublicState, seat: int, amount: int, waiting: tuple[int, ...]) -> PublicState:
    coup = table.coup
    return table_with(
        table,
        waiting=waiting,
        tokens=_added(table.tokens, seat, -amount),
        coup=coup_with(coup, bets=_added(coup.bets, seat, amount), pot=coup.pot + amount),
    )


def _bet_up_to(table: PublicState, seat: int, total: int) -> PublicState:
    """Everyone else who can bet has to answer again."""
    return _staked(table, seat, total - table.coup.bets[seat], bettors(table, seat)[1:])


def _bet_placed(table: PublicState, event: ev.BetPlaced) -> PublicState:
    return _bet_up_to(table, event.seat, event.amount)


def _raised(table: PublicState, event: ev.Raised) -> PublicState:
    return _bet_up_to(table, event.seat, event.total)


def _called(table: PublicState, event: ev.Called) -> PublicState:
    return _staked(table, event.seat, event.amount, table.waiting[1:])


def _bet_returned(table: PublicState, event: ev.BetReturned) -> PublicState:
    return _staked(table, event.seat, -event.amount, ())


def _folded(table: PublicState, event: ev.Folded) -> PublicState:
    contenders = tuple([seat for seat in table.coup.contenders if seat != event.seat])
    waiting = table.waiting[1:]
    # Whoever is left with nothing to call and nobody to bet against has nothing to decide.
    if len(waiting) == 1 and not to_call(table, waiting[0]) and len(bettors(table, 0)) == 2:
        waiting = ()
    return table_with(table, waiting=waiting, coup=coup_with(table.coup, contenders=contenders))


def _hand_shown(table: PublicState, event: ev.HandShown) -> PublicState:
    return table_with(
        table, coup=coup_with(table.coup, up=replace_at(table.coup.up, event.seat, event.cards))
    )


def _paid_out(table: PublicState, tokens: tuple[int, ...], *finders: int) -> PublicState:
    coup = coup_with(table.coup, pot=0, bets=(0,) * table.players, finders=finders)
    assert coup.inquiry is not None
    return table_with(table, phase=coup.inquiry, waiting=finders[:1], tokens=tokens, coup=coup)


def _pot_shared(table: PublicState, event: ev.PotShared) -> PublicState:
    tokens = _added(table.tokens, event.investigator, event.investigator_share)
    tokens = _added(tokens, event.opportunist, event.opportunist_share)
    return _paid_out(table, tokens, event.investigator, event.opportunist)


def _pot_taken(table: PublicState, event: ev.PotTaken | ev.NobodyJoined) -> PublicState:
    return _paid_out(table, _added(table.tokens, event.seat, table.coup.pot), event.seat)


def _down_cards_dealt(hand: Hand, event: ev.DownCardsDealt) -> Hand:
    return hand_with(hand, down=event.cards)


def _advantage_used(hand: Hand, event: ev.AdvantageUsed) -> Hand:
    return hand_with(hand, down=event.down, advantage=event.advantage)


def _entrants(table: PublicState, event: ev.AnyEvent) -> tuple[int, ...]:
    return table.coup.entrants


def _cards_gathered(hand: Hand, event: ev.PotShared | ev.PotTaken) -> Hand:
    return hand_with(hand, down=())


REDUCERS = (
    on(ev.CoupStarted, table=_coup_started),
    on(ev.Joined, table=_joined),
    on(ev.Declined, table=_ask_next),
    on(ev.NobodyJoined, table=_pot_taken),
    on(ev.DownCardsDealt, hands=(its_seat, _down_cards_dealt)),
    on(ev.UpCardsDealt, table=_up_cards_dealt),
    on(ev.CardsKept, table=_cards_kept),
    on(ev.CardsSwapped, table=_cards_swapped),
    on(ev.AdvantageUsed, hands=(its_seat, _advantage_used)),
    on(ev.Checked, table=_ask_next),
    on(ev.BetPlaced, table=_bet_placed),
    on(ev.Called, table=_called),
    on(ev.Raised, table=_raised),
    on(ev.Folded, table=_folded),
    on(ev.BetReturned, table=_bet_returned),
    on(ev.HandShown, table=_hand_shown),
    on(ev.PotShared, table=_pot_shared, hands=(_entrants, _cards_gathered)),
    on(ev.PotTaken, table=_pot_taken, hands=(_entrants, _cards_gathered)),
)
