"""The game's own numbers, and the kinds of values that actions, events and views are made of."""

from typing import Annotated, Literal, get_args

from attrs import frozen

from deduction_core import Kind

STARTING_TOKENS = 20
ADVANTAGE_CARDS = 3
ENTRY_PRICE = 1
FIRST_BET_CAP = 3
BETTING_ROUNDS = 3
HYPOTHESIS_PRICE = 5

Suspect = Annotated[str, Kind("suspect")]
"""The id of a character whom an Actor plays."""
Witness = Annotated[str, Kind("witness")]
"""The id of a character whom nobody plays."""
Motive = Annotated[str, Kind("motive")]
Weapon = Annotated[str, Kind("weapon")]
Room = Annotated[str, Kind("room")]
Item = Annotated[str, Kind("item")]
"""The id of any entry of the scenario. With a storyteller, a motive, weapon, room or other item
may also be a player's own words."""
Text = Annotated[str, Kind("text")]
"""A player's own words, or the id of a suggestion."""

Paper = tuple[Item, ...]
"""A motive, a weapon and a room; or nothing, until it is written."""
Solution = tuple[Item, ...]
"""A Suspect, a motive, a weapon and a room; or nothing, where there is none."""

Topic = Literal["motive", "weapon", "room"]
Inquiry = Literal["search", "interrogation", "inspection"]
Place = Literal["first_down", "second_down", "up"]
Colour = Literal["red", "black"]
Verdict = Literal["wrong", "right"]

TOPICS: tuple[Topic, ...] = get_args(Topic)
INQUIRIES: tuple[Inquiry, ...] = get_args(Inquiry)
PLACES: tuple[Place, ...] = get_args(Place)
COLOURS: tuple[Colour, ...] = get_args(Colour)
SOLUTION_PARTS = ("suspect", *TOPICS)


@frozen
class Clue:
    """A colour, and what it answered. Red is yes."""

    source: Literal[Inquiry, "hypothesis"]
    item: Item
    colour: Colour
    suspect: Suspect | None = None
    """In an interrogation, the one on whose paper the item was said to be."""
    witness: Witness | None = None
