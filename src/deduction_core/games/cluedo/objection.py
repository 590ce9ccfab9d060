"""Why an action is refused, from nothing but the seat's own view."""

from deduction_core.gamekit import quote
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo.choices import choices
from deduction_core.games.cluedo.state import View

_DUTIES = {
    "choose_solution": "the fugitive must first choose the solution",
    "play": "you must play a detective card or accuse: there is no passing",
    "refute": "you must show one of the suggested cards",
    "answer_lead": "you must show a card that fits the hot lead",
    "answer_tip": "you must answer the secret tip",
    "accuse_or_end": "you have played your card, and must accuse or end the turn",
    "last_round": "this is the last round, in which you accuse or decline",
}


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
        plays = index.offers.plays(card, table.players, table.turn, table.tiles[table.turn])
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
