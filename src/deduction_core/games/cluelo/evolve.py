"""The reducers. The state and a view go through the same ones, so they cannot drift apart."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, get_args

from deduction_core import replace
from deduction_core.gamekit import fast_replacer, replace_at
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.coup import evolve as evolve_coup
from deduction_core.games.cluelo.state import (
    NO_COUP,
    Hand,
    Secrets,
    State,
    Table,
    View,
    going_left,
    judges,
    lie_told,
    new_state,
    new_view,
)
from deduction_core.games.cluelo.terms import HYPOTHESIS_PRICE

if TYPE_CHECKING:
    from attrs import evolve as hand_with
    from attrs import evolve as table_with
else:
    hand_with, table_with = fast_replacer(Hand), fast_replacer(Table)

_Owners = Callable[[Table, Any], tuple[int, ...]]


def evolve(state: State, event: ev.AnyEvent) -> State:
    on_hands, on_secrets, on_table = _REDUCERS[type(event)]
    table, hands, secrets = state.table, state.hands, state.secrets
    if on_hands:
        owners, on_hand = on_hands
        for owner in owners(table, event):
            hands = replace_at(hands, owner, on_hand(hands[owner], event))
    if on_secrets:
        secrets = on_secrets(secrets, event)
    return new_state(on_table(table, event) if on_table else table, hands, secrets)


def observe(view: View, event: ev.AnyEvent) -> View:
    on_hands, on_secrets, on_table = _REDUCERS[type(event)]
    table, hand, secrets = view.table, view.hand, view.secrets
    if on_hands:
        owners, on_hand = on_hands
        if view.seat in owners(table, event):
            hand = on_hand(hand, event)
    if on_secrets and secrets is not None:
        secrets = on_secrets(secrets, event)
    return new_view(view.seat, on_table(table, event) if on_table else table, hand, secrets)


def _prologue_read(table: Table, event: ev.PrologueRead) -> Table:
    return table_with(table, phase="pick_character", waiting=going_left(table.players, 0))


def _character_picked(table: Table, event: ev.CharacterPicked) -> Table:
    later = table.waiting[1:]
    return table_with(
        table,
        characters=(*table.characters, event.character),
        witnesses=tuple([other for other in table.witnesses if other != event.character]),
        phase="pick_character" if later else "choose_eyewitness",
        waiting=later or judges(table),
    )


def _papers_requested(table: Table, event: ev.PapersRequested) -> Table:
    return table_with(table, phase="write_paper", waiting=going_left(table.players, 0))


def _handed_in(table: Table, event: ev.PaperFiled | ev.DepositionSealed) -> Table:
    return table_with(table, waiting=tuple([seat for seat in table.waiting if seat != event.seat]))


def _lots_drawn(table: Table, event: ev.LotsDrawn) -> Table:
    return table_with(table, phase="choose_scapegoat", waiting=judges(table))


def _tokens_dealt(table: Table, event: ev.TokensDealt) -> Table:
    return table_with(table, tokens=(event.amount,) * table.players)


def _turn_began(table: Table, event: ev.TurnBegan) -> Table:
    seat = event.seat
    first = table.first if table.round else seat
    return table_with(
        table,
        phase="turn",
        waiting=(seat,),
        turn=seat,
        first=first,
        round=event.round,
        coup=NO_COUP,
    )


def _passed(table: Table, event: ev.Passed) -> Table:
    return table_with(table, phase="end_of_turn", waiting=(), passes=table.passes + 1)


def _questioned(table: Table, event: ev.Questioned) -> Table:
    return table_with(table, phase="testify", waiting=judges(table), question=event)


def _hypothesis_made(table: Table, event: ev.HypothesisMade) -> Table:
    tokens = replace_at(table.tokens, event.seat, table.tokens[event.seat] - HYPOTHESIS_PRICE)
    spent = table.spent + HYPOTHESIS_PRICE
    return table_with(table, phase="share", question=event, tokens=tokens, spent=spent)


def _turn_used(table: Table, event: ev.AnyEvent) -> Table:
    return table_with(table, phase="end_of_turn", waiting=(), passes=0, question=None)


def _accused(table: Table, event: ev.Accused) -> Table:
    if event.outcome != "wrong":
        return table
    return _turn_used(table_with(table, out=(*table.out, event.seat)), event)


def _commissioner_arrived(table: Table, event: ev.CommissionerArrived) -> Table:
    still_in = going_left(table.players, 0, table.out)
    return table_with(table, phase="depose", waiting=still_in, coup=NO_COUP)


def _game_ended(table: Table, event: ev.GameEnded) -> Table:
    return table_with(table, phase="over", waiting=(), result=event)


_ON_TABLE: dict[type, Callable[[Table, Any], Table]] = {
    ev.PrologueRead: _prologue_read,
    ev.CharacterPicked: _character_picked,
    ev.PapersRequested: _papers_requested,
    ev.PaperFiled: _handed_in,
    ev.LotsDrawn: _lots_drawn,
    ev.TokensDealt: _tokens_dealt,
    ev.TurnBegan: _turn_began,
    ev.Passed: _passed,
    **evolve_coup.ON_TABLE,
    ev.Searched: _turn_used,
    ev.Inspected: _turn_used,
    ev.Questioned: _questioned,
    ev.Testified: _turn_used,
    ev.HypothesisMade: _hypothesis_made,
    ev.HypothesisShared: _turn_used,
    ev.Accused: _accused,
    ev.CommissionerArrived: _commissioner_arrived,
    ev.DepositionSealed: _handed_in,
    ev.GameEnded: _game_ended,
}


def _its_seat(table: Table, event: Any) -> tuple[int, ...]:
    return (event.seat,)


def _entrants(table: Table, event: ev.AnyEvent) -> tuple[int, ...]:
    return table.coup.entrants


def _advantage_used(hand: Hand, event: ev.AdvantageUsed) -> Hand:
    return hand_with(hand, down=event.down, advantage=event.advantage)


def _cards_gathered(hand: Hand, event: ev.PotShared | ev.PotTaken) -> Hand:
    return hand_with(hand, down=())


def _colours_seen(hand: Hand, event: ev.ColoursSeen) -> Hand:
    clues = hand.clues
    for clue in event.clues:
        for known in hand.clues:
            # Comparing whole clues is slow, and few are about the same item.
            if known.item == clue.item and (known is clue or known == clue):
                break
        else:
            clues += (clue,)
    return hand_with(hand, clues=clues)


def _filed(hand: Hand, event: ev.AccusationFiled | ev.DepositionWritten) -> Hand:
    return hand_with(hand, filed=event.solution)


# For each event that changes hands: whose, and how.
_ON_HAND: dict[type, tuple[_Owners, Callable[[Hand, Any], Hand]]] = {
    ev.PaperWritten: (_its_seat, lambda hand, event: hand_with(hand, paper=event.paper)),
    ev.RoleDealt: (_its_seat, lambda hand, event: hand_with(hand, guilty=event.guilty)),
    ev.AdvantageDealt: (_its_seat, lambda hand, event: hand_with(hand, advantage=event.cards)),
    ev.DownCardsDealt: (_its_seat, lambda hand, event: hand_with(hand, down=event.cards)),
    ev.AdvantageUsed: (_its_seat, _advantage_used),
    ev.PotShared: (_entrants, _cards_gathered),
    ev.PotTaken: (_entrants, _cards_gathered),
    ev.ColoursSeen: (lambda table, event: event.seats, _colours_seen),
    ev.EvidenceCleaned: (_its_seat, lambda hand, event: hand_with(hand, cleaned=True)),
    ev.WitnessThreatened: (
        _its_seat,
        lambda hand, event: hand_with(hand, scapegoat=event.scapegoat),
    ),
    ev.AccusationFiled: (_its_seat, _filed),
    ev.DepositionWritten: (_its_seat, _filed),
}


def _witnesses_cast(secrets: Secrets, event: ev.WitnessesCast) -> Secrets:
    return replace(secrets, eyewitness=event.eyewitness, liars=event.liars)


def _paper_written(secrets: Secrets, event: ev.PaperWritten) -> Secrets:
    return replace(secrets, papers=replace_at(secrets.papers, event.seat, event.paper))


def _solution_hidden(secrets: Secrets, event: ev.SolutionHidden) -> Secrets:
    return replace(secrets, culprit=event.culprit, solution=event.solution)


def _testified(secrets: Secrets, event: ev.Testified) -> Secrets:
    if event.witness in secrets.liars and lie_told(secrets, event) is None:
        return replace(secrets, lies=(*secrets.lies, event))
    return secrets


_ON_SECRETS: dict[type, Callable[[Secrets, Any], Secrets]] = {
    ev.WitnessesCast: _witnesses_cast,
    ev.PaperWritten: _paper_written,
    ev.SolutionHidden: _solution_hidden,
    ev.ScapegoatChosen: lambda secrets, event: replace(secrets, scapegoat=event.suspect),
    ev.Testified: _testified,
    ev.EvidenceCleaned: lambda secrets, event: replace(secrets, cleaned=True),
    ev.WitnessThreatened: lambda secrets, event: replace(secrets, threatened=True),
}

_REDUCERS = {
    kind: (_ON_HAND.get(kind), _ON_SECRETS.get(kind), _ON_TABLE.get(kind))
    for kind in get_args(ev.AnyEvent)
}
