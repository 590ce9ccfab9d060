"""What a seat can do in Cluedo."""

from attrs import frozen

from deduction_core import Action, Card, Seat


@frozen
class ChooseSolution(Action):
    """The fugitive's first action."""

    type = "choose_solution"
    suspect: Card
    vehicle: Card
    city: Card


@frozen
class Suggest(Action):
    """Play a suggestion card. Naming another city takes its tile."""

    type = "suggest"
    card: Card
    suspect: Card
    vehicle: Card
    city: Card


@frozen
class Travel(Action):
    """Play a suggestion-or-travel card to take another tile. This ends the turn."""

    type = "travel"
    card: Card
    city: Card


@frozen
class SingleSearch(Action):
    """Look at one of a player's identity cards, picked at random."""

    type = "single_search"
    card: Card
    target: Seat


@frozen
class GroupSearch(Action):
    """Everyone looks at one card of the neighbour on the card's side."""

    type = "group_search"
    card: Card


@frozen
class HotLead(Action):
    """Ask every other player for a card with the lead's feature."""

    type = "hot_lead"
    card: Card


@frozen
class SecretTip(Action):
    """Pass a secret tip, face down, to one player."""

    type = "secret_tip"
    card: Card
    target: Seat


@frozen
class Show(Action):
    """Answer a suggestion or a hot lead."""

    type = "show"
    card: Card


@frozen
class AnswerTip(Action):
    """Hand back what a secret tip asks for, in the deck's order. It may be nothing."""

    type = "answer_tip"
    cards: tuple[Card, ...]


@frozen
class EndTurn(Action):
    """End the turn without accusing."""

    type = "end_turn"


@frozen
class Decline(Action):
    """In the last round, make no accusation."""

    type = "decline"


@frozen
class Accuse(Action):
    """Name the solution: win, or be out."""

    type = "accuse"
    risky = True
    suspect: Card
    vehicle: Card
    city: Card


AnyAction = (
    ChooseSolution
    | Suggest
    | Travel
    | SingleSearch
    | GroupSearch
    | HotLead
    | SecretTip
    | Show
    | AnswerTip
    | EndTurn
    | Decline
    | Accuse
)
