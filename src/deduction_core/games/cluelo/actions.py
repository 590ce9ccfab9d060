"""What a seat can do in Cluelo."""

from attrs import frozen

from deduction_core import Action, Amount, Card, Seat
from deduction_core.games.cluelo.terms import (
    Colour,
    Inquiry,
    Item,
    Motive,
    Place,
    Room,
    Suspect,
    Text,
    Topic,
    Verdict,
    Weapon,
    Witness,
)


@frozen
class PickCharacter(Action):
    """Take a character as your Suspect."""

    type = "pick_character"
    character: Suspect


@frozen
class ChooseEyewitness(Action):
    """The Judge decides who saw the murder."""

    type = "choose_eyewitness"
    witness: Witness


@frozen
class WritePaper(Action):
    """File your secret paper. If you turn out to be the culprit, it is the truth."""

    type = "write_paper"
    motive: Motive
    weapon: Weapon
    room: Room


@frozen
class ChooseScapegoat(Action):
    """The Judge marks the innocent at whom the eyewitness will point once threatened."""

    type = "choose_scapegoat"
    suspect: Suspect


@frozen
class StartCoup(Action):
    """Pay a token, and play a hand for the right to investigate."""

    type = "start_coup"
    inquiry: Inquiry


@frozen
class Join(Action):
    """Pay a token to enter the Coup."""

    type = "join"


@frozen
class Decline(Action):
    """Stay out of the Coup."""

    type = "decline"


@frozen
class Keep(Action):
    """Play the three cards as they were dealt."""

    type = "keep"


@frozen
class Swap(Action):
    """Put these Advantage cards in these places, and take the cards that lay there."""

    type = "swap"
    places: tuple[Place, ...]
    cards: tuple[Card, ...]


@frozen
class Check(Action):
    """Stay in without betting."""

    type = "check"


@frozen
class Bet(Action):
    """Make the round's first bet."""

    type = "bet"
    amount: Amount


@frozen
class Call(Action):
    """Match the bet, or put in all you have if that is less."""

    type = "call"


@frozen
class Raise(Action):
    """Bring your bet of this round up to a higher total."""

    type = "raise"
    total: Amount


@frozen
class Fold(Action):
    """Leave the Coup."""

    type = "fold"


@frozen
class Search(Action):
    """Find out whether this is the room of the murder."""

    type = "search"
    room: Room


@frozen
class Inspect(Action):
    """Find out from the body whether this is the weapon."""

    type = "inspect"
    weapon: Weapon


@frozen
class Interrogate(Action):
    """Ask a Witness about one topic of one Suspect's paper."""

    type = "interrogate"
    witness: Witness
    suspect: Suspect
    topic: Topic


@frozen
class Testify(Action):
    """The Judge answers for the Witness."""

    type = "testify"
    answer: Item
    points_at: Suspect


@frozen
class Hypothesise(Action):
    """Pay five tokens for three true colours."""

    type = "hypothesise"
    suspect: Suspect
    weapon: Weapon
    room: Room


@frozen
class Share(Action):
    """Show the colours of your Hypothesis to one other Actor."""

    type = "share"
    to: Seat


@frozen
class Pass(Action):
    """Let the turn go by."""

    type = "pass"


@frozen
class Accuse(Action):
    """Name the solution to the officer: win, or be out."""

    type = "accuse"
    risky = True
    suspect: Suspect
    motive: Motive
    weapon: Weapon
    room: Room


@frozen
class Abstain(Action):
    """Hand the commissioner an empty deposition."""

    type = "abstain"


@frozen
class Depose(Action):
    """Hand the commissioner a sealed solution. A wrong one costs nothing."""

    type = "depose"
    suspect: Suspect
    motive: Motive
    weapon: Weapon
    room: Room


# The actions from here on are played only with `judge=storyteller`.


@frozen
class InventCharacter(Action):
    """Take a character's place with a Suspect whom you name and describe yourself."""

    type = "invent_character"
    added_later = True
    character: Suspect
    name: Text
    description: Text


@frozen
class Ask(Action):
    """Ask a Witness about one Suspect, in your own words or by naming a topic."""

    type = "ask"
    added_later = True
    witness: Witness
    suspect: Suspect
    question: Text


@frozen
class DescribeFind(Action):
    """The Judge says what a search or an inspection finds, and gives its colour."""

    type = "describe_find"
    added_later = True
    description: Text
    colour: Colour


@frozen
class Answer(Action):
    """The Judge words the Witness's answer, and gives red if it is true."""

    type = "answer"
    added_later = True
    testimony: Text
    points_at: Suspect
    colour: Colour


@frozen
class AnswerThreatened(Action):
    """The Judge answers for the eyewitness whom the culprit has found, and picks the scapegoat."""

    type = "answer_threatened"
    added_later = True
    testimony: Text
    points_at: Suspect
    scapegoat: Suspect


@frozen
class GiveColours(Action):
    """The Judge says whether the weapon and the room of a Hypothesis are the true ones."""

    type = "give_colours"
    added_later = True
    weapon_colour: Colour
    room_colour: Colour


@frozen
class GiveVerdict(Action):
    """The Judge rules whether an accusation or a deposition matches the culprit's paper."""

    type = "give_verdict"
    added_later = True
    verdict: Verdict


@frozen
class CallCommissioner(Action):
    """After a round of passes, the Judge lets the commissioner in."""

    type = "call_commissioner"
    added_later = True


@frozen
class PlayOn(Action):
    """After a round of passes, the Judge gives the Actors another round."""

    type = "play_on"
    added_later = True


AnyAction = (
    PickCharacter
    | ChooseEyewitness
    | WritePaper
    | ChooseScapegoat
    | StartCoup
    | Join
    | Decline
    | Keep
    | Swap
    | Check
    | Bet
    | Call
    | Raise
    | Fold
    | Search
    | Inspect
    | Interrogate
    | Testify
    | Hypothesise
    | Share
    | Pass
    | Accuse
    | Abstain
    | Depose
    | InventCharacter
    | Ask
    | DescribeFind
    | Answer
    | AnswerThreatened
    | GiveColours
    | GiveVerdict
    | CallCommissioner
    | PlayOn
)
