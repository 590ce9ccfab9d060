"""What a game with a storyteller keeps, besides the table, the hands and the secrets."""

from typing import TypeAlias

from attrs import frozen

from deduction_core import Seat
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.terms import Clue, Solution

Matter: TypeAlias = (
    ev.Searched
    | ev.Inspected
    | ev.WitnessAsked
    | ev.HypothesisMade
    | ev.AccusationLodged
    | ev.DepositionOpened
    | ev.AllPassed
)
"""The events that the Judge has to answer. All are public, so the wait gives nothing away."""


@frozen
class Desk:
    """What only the Judge has in hand."""

    filed: tuple[Solution, ...]
    """By seat, the accusation or deposition."""
    clues: tuple[Clue, ...] = ()
    """Every colour that was given, oldest first."""
    upheld: tuple[Seat, ...] = ()
    """Those whose deposition was found right."""

    @property
    def testimony_colours(self) -> list[Clue]:
        """One for each of the story's `testimony`, in the same order."""
        return [clue for clue in self.clues if clue.source == "interrogation"]


@frozen
class Story:
    """All but the desk is public."""

    invented: tuple[ev.CharacterInvented, ...] = ()
    testimony: tuple[ev.WitnessAnswered, ...] = ()
    pending: Matter | None = None
    """What the Judge is to answer. The phase is then `testify`."""
    desk: Desk | None = None
