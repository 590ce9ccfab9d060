"""What follows from a seat's view: its choices."""

from typing import TypeAlias

from deduction_core import Choice
from deduction_core.gamekit import memoized
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo.deck import DeckIndex
from deduction_core.games.cluedo.state import View, others

Choices: TypeAlias = tuple[Choice[do.AnyAction], ...]

_END_TURN, _DECLINE = Choice(do.EndTurn), Choice(do.Decline)


def choices(view: View) -> Choices:
    """An accusation always comes last, so that `legal[0]` never puts a player out."""
    table, hand = view.table, view.hand
    index, seat = table.options.deck.index, table.turn
    match table.phase:
        case "play":
            first, second = hand.detective_cards
            plays = plays_of(index, first, table.players, seat, table.tiles[seat])
            if second != first:
                plays += plays_of(index, second, table.players, seat, table.tiles[seat])
            return (*plays, _any_three(index, do.Accuse))
        case "accuse_or_end":
            return _END_TURN, _any_three(index, do.Accuse)
        case "refute" | "answer_lead":
            return _showing(_among(hand.cards, table.asked_for))
        case "answer_tip":
            assert hand.tip is not None
            tip = index.detective[hand.tip]
            fitting = _among(hand.cards, index.having[tip.feature])
            return _handing(fitting, tip.kind == "secret_tip_one")
        case "last_round":
            return _DECLINE, _any_three(index, do.Accuse)
        case "choose_solution":
            return (_any_three(index, do.ChooseSolution),)
        case _:
            return ()


def _among(held: tuple[str, ...], wanted: tuple[str, ...]) -> tuple[str, ...]:
    fitting: tuple[str, ...] = ()
    for card in held:
        if card in wanted:
            fitting += (card,)
    return fitting


@memoized
def plays_of(index: DeckIndex, card: str, players: int, seat: int, tile: str) -> Choices:
    """The ways in which a seat, standing on a tile, can play one detective card."""
    targets = sorted(others(players, seat))
    match index.detective[card].kind:
        case "suggestion":
            return (_suggesting(index, card, index.cities),)
        case "suggestion_or_travel":
            elsewhere = [city for city in index.cities if city != tile]
            return _suggesting(index, card, (tile,)), Choice(do.Travel, card=[card], city=elsewhere)
        case "single_search":
            return (Choice(do.SingleSearch, card=[card], target=targets),)
        case "group_search_left" | "group_search_right":
            return (Choice(do.GroupSearch, card=[card]),)
        case "hot_lead":
            return (Choice(do.HotLead, card=[card]),)
        case "secret_tip_all" | "secret_tip_one":
            return (Choice(do.SecretTip, card=[card], target=targets),)


@memoized
def _suggesting(index: DeckIndex, card: str, cities: tuple[str, ...]) -> Choice[do.Suggest]:
    suspects, vehicles = index.suspects, index.vehicles
    return Choice(do.Suggest, card=[card], suspect=suspects, vehicle=vehicles, city=cities)


@memoized
def _any_three(index: DeckIndex, action: type[do.AnyAction]) -> Choice[do.AnyAction]:
    return Choice(action, suspect=index.suspects, vehicle=index.vehicles, city=index.cities)


@memoized
def _showing(fitting: tuple[str, ...]) -> Choices:
    return (Choice(do.Show, card=fitting),)


@memoized
def _handing(fitting: tuple[str, ...], just_one: bool) -> Choices:
    answers = [(card,) for card in fitting] if just_one and fitting else [fitting]
    return (Choice(do.AnswerTip, cards=answers),)
