"""What follows from a seat's view: its choices, and why anything else is refused."""

from typing import TypeAlias

from deduction_core import Choice
from deduction_core.gamekit import memoized, quote
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo.deck import DeckIndex
from deduction_core.games.cluedo.state import View, others

Choices: TypeAlias = tuple[Choice[do.AnyAction], ...]

_END_TURN, _DECLINE = Choice(do.EndTurn), Choice(do.Decline)

_DUTIES = {
    "choose_solution": "the fugitive must first choose the solution",
    "play": "you must play a detective card or accuse: there is no passing",
    "refute": "you must show one of the suggested cards",
    "answer_lead": "you must show a card that fits the hot lead",
    "answer_tip": "you must answer the secret tip",
    "accuse_or_end": "you have played your card, and must accuse or end the turn",
    "last_round": "this is the last round, in which you accuse or decline",
}


def choices(view: View) -> Choices:
    """An accusation always comes last, so that `legal[0]` never puts a player out."""
    table, hand = view.table, view.hand
    index, seat = table.options.deck.index, table.turn
    match table.phase:
        case "play":
            first, second = hand.detective_cards
            plays = _plays(index, first, table.players, seat, table.tiles[seat])
            if second != first:
                plays += _plays(index, second, table.players, seat, table.tiles[seat])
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
def _plays(index: DeckIndex, card: str, players: int, seat: int, tile: str) -> Choices:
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


def objection(view: View, action: do.AnyAction) -> str | None:
    table, hand = view.table, view.hand
    index = table.options.deck.index
    card = getattr(action, "card", None)
    if view.seat in table.eliminated and isinstance(action, do.Accuse):
        return "you have made your one accusation"
    if view.seat not in table.waiting[:1]:
        return None
    if table.phase == "play" and card is not None and not isinstance(action, do.Show):
        if card not in hand.detective_cards:
            return f"you hold no detective card {quote(card)}"
        plays = _plays(index, card, table.players, table.turn, table.tiles[table.turn])
        if all(choice.type != action.type for choice in plays):
            return f"the card {quote(card)} cannot be played as {action.type!r}"
    elif all(choice.type != action.type for choice in choices(view)):
        return _DUTIES[table.phase]
    for category, cards in zip(("suspect", "vehicle", "city"), index.categories, strict=True):
        if (named := getattr(action, category, cards[0])) not in cards:
            return f"there is no {category} {quote(named)}"
    match action:
        case do.Suggest():
            return "with this card you can only name the city in front of you"
        case do.Travel():
            return "you are in that city already"
        case do.SingleSearch() | do.SecretTip():
            return "the target must be another player"
        case do.Show() if card not in hand.cards:
            return f"you do not hold {quote(card)}"
        case do.Show():
            return f"{quote(card)} is not among the cards asked for"
        case do.AnswerTip():
            return "you must hand back just what the tip asks for, in the deck's order"
        case _:
            return None
