"""The table's reducers for the Coup, from the first token to the payout."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from deduction_core.gamekit import fast_replacer, memoized, replace_at
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.poker import strength
from deduction_core.games.cluelo.state import Coup, Table, bettors, going_left, to_call, with_tokens
from deduction_core.games.cluelo.terms import ENTRY_PRICE, Inquiry

if TYPE_CHECKING:
    from attrs import evolve as coup_with
    from attrs import evolve as table_with
else:
    coup_with, table_with = fast_replacer(Coup), fast_replacer(Table)


def _added(amounts: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    changed = list(amounts)
    changed[seat] += amount
    return tuple(changed)


@memoized
def _new_coup(players: int, seat: int, inquiry: Inquiry) -> Coup:
    return Coup(inquiry, (seat,), (seat,), up=((),) * players, bets=(0,) * players, pot=ENTRY_PRICE)


def _coup_started(table: Table, event: ev.CoupStarted) -> Table:
    return table_with(
        table,
        phase="join",
        waiting=with_tokens(table, going_left(table.players, event.seat, table.out)[1:]),
        tokens=_added(table.tokens, event.seat, -ENTRY_PRICE),
        coup=_new_coup(table.players, event.seat, event.inquiry),
    )


def _joined(table: Table, event: ev.Joined) -> Table:
    coup = table.coup
    entrants = (*coup.entrants, event.seat)
    return table_with(
        table,
        waiting=table.waiting[1:],
        tokens=_added(table.tokens, event.seat, -ENTRY_PRICE),
        coup=coup_with(coup, entrants=entrants, contenders=entrants, pot=coup.pot + ENTRY_PRICE),
    )


def _ask_next(table: Table, event: ev.Declined | ev.Checked) -> Table:
    return table_with(table, waiting=table.waiting[1:])


def _up_cards_dealt(table: Table, event: ev.UpCardsDealt) -> Table:
    up = list(table.coup.up)
    for seat, cards in zip(event.seats, event.cards, strict=True):
        up[seat] += cards
    coup = coup_with(
        table.coup, up=tuple(up), round=table.coup.round + 1, bets=(0,) * table.players
    )
    if coup.round == 1:
        return table_with(table, phase="swap", waiting=(table.turn,), coup=coup)
    return _open_betting(table, coup)


def _cards_swapped(table: Table, event: ev.CardsSwapped) -> Table:
    up = replace_at(table.coup.up, event.seat, (event.up,))
    return _open_betting(table, coup_with(table.coup, up=up, swapped=event.places))


def _open_betting(table: Table, coup: Coup) -> Table:
    exposed = [strength(coup.up[seat]) for seat in coup.contenders]
    # Of equal hands this finds the first, which is the nearest to the initiator.
    opener = coup.contenders[exposed.index(min(exposed) if coup.round == 1 else max(exposed))]
    able = bettors(table, opener)
    return table_with(table, phase="bet", waiting=able if len(able) > 1 else (), coup=coup)


def _staked(table: Table, seat: int, amount: int, waiting: tuple[int, ...]) -> Table:
    coup = table.coup
    return table_with(
        table,
        waiting=waiting,
        tokens=_added(table.tokens, seat, -amount),
        coup=coup_with(coup, bets=_added(coup.bets, seat, amount), pot=coup.pot + amount),
    )


def _bet_up_to(table: Table, seat: int, total: int) -> Table:
    """Everyone else who can bet has to answer again."""
    return _staked(table, seat, total - table.coup.bets[seat], bettors(table, seat)[1:])


def _folded(table: Table, event: ev.Folded) -> Table:
    contenders = tuple([seat for seat in table.coup.contenders if seat != event.seat])
    waiting = table.waiting[1:]
    # Whoever is left with nothing to call and nobody to bet against has nothing to decide.
    if len(waiting) == 1 and not to_call(table, waiting[0]) and len(bettors(table, 0)) == 2:
        waiting = ()
    return table_with(table, waiting=waiting, coup=coup_with(table.coup, contenders=contenders))


def _hand_shown(table: Table, event: ev.HandShown) -> Table:
    return table_with(
        table, coup=coup_with(table.coup, up=replace_at(table.coup.up, event.seat, event.cards))
    )


def _paid_out(table: Table, tokens: tuple[int, ...], *finders: int) -> Table:
    coup = coup_with(table.coup, pot=0, bets=(0,) * table.players, finders=finders)
    assert coup.inquiry is not None
    return table_with(table, phase=coup.inquiry, waiting=finders[:1], tokens=tokens, coup=coup)


def _pot_shared(table: Table, event: ev.PotShared) -> Table:
    tokens = _added(table.tokens, event.investigator, event.investigator_share)
    tokens = _added(tokens, event.opportunist, event.opportunist_share)
    return _paid_out(table, tokens, event.investigator, event.opportunist)


def _pot_taken(table: Table, event: ev.PotTaken | ev.NobodyJoined) -> Table:
    return _paid_out(table, _added(table.tokens, event.seat, table.coup.pot), event.seat)


ON_TABLE: dict[type, Callable[[Table, Any], Table]] = {
    ev.CoupStarted: _coup_started,
    ev.Joined: _joined,
    ev.Declined: _ask_next,
    ev.NobodyJoined: _pot_taken,
    ev.UpCardsDealt: _up_cards_dealt,
    ev.CardsKept: lambda table, event: _open_betting(table, table.coup),
    ev.CardsSwapped: _cards_swapped,
    ev.Checked: _ask_next,
    ev.BetPlaced: lambda table, event: _bet_up_to(table, event.seat, event.amount),
    ev.Raised: lambda table, event: _bet_up_to(table, event.seat, event.total),
    ev.Called: lambda table, event: _staked(table, event.seat, event.amount, table.waiting[1:]),
    ev.Folded: _folded,
    ev.BetReturned: lambda table, event: _staked(table, event.seat, -event.amount, ()),
    ev.HandShown: _hand_shown,
    ev.PotShared: _pot_shared,
    ev.PotTaken: _pot_taken,
}
