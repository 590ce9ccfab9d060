"""What follows from a seat's view: its choices."""

from deduction_core import Choice
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo.offers import Choices
from deduction_core.games.cluedo.state import View

_END_TURN, _DECLINE = Choice(do.EndTurn), Choice(do.Decline)


def choices(view: View) -> Choices:
    """An accusation always comes last, so that `legal[0]` never puts a player out."""
    table, hand = view.table, view.hand
    index, seat = table.options.deck.index, table.turn
    offers = index.offers
    match table.phase:
        case "play":
            first, second = hand.detective_cards
            plays = offers.plays(first, table.players, seat, table.tiles[seat])
            if second != first:
                plays += offers.plays(second, table.players, seat, table.tiles[seat])
            return (*plays, offers.accuse)
        case "accuse_or_end":
            return _END_TURN, offers.accuse
        case "refute" | "answer_lead":
            return offers.showing(_among(hand.cards, table.asked_for))
        case "answer_tip":
            assert hand.tip is not None
            tip = index.detective[hand.tip]
            fitting = _among(hand.cards, index.having[tip.feature])
            return offers.handing(fitting, tip.kind == "secret_tip_one")
        case "last_round":
            return _DECLINE, offers.accuse
        case "choose_solution":
            return (offers.choose_solution,)
        case _:
            return ()


def _among(held: tuple[str, ...], wanted: tuple[str, ...]) -> tuple[str, ...]:
    fitting: tuple[str, ...] = ()
    for card in held:
        if card in wanted:
            fitting += (card,)
    return fitting
