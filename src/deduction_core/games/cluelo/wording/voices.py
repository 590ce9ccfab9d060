"""Who seems to be talking when a seat uses one of its voices."""

from deduction_core.gamekit import capitalised
from deduction_core.games.cluelo.state import PublicState
from deduction_core.games.cluelo.voices import WITNESS_PREFIX
from deduction_core.games.cluelo.wording.vocabulary import Vocabulary


def label(words: Vocabulary, table: PublicState, voice: str, seat: int) -> str:
    """Every voice also names its seat, so that no character can pass for another."""
    player = words.seat(seat)
    match voice:
        case "narrator" | "card":
            return words.phrase(f"voice.{voice}", seat=player)
        case "suspect":
            character = words.name(table.characters[seat])
            return words.phrase("voice.suspect", character=character, seat=player)
        case "officer" | "commissioner":
            character = str(words.constants[voice])
        case _:
            character = words.name(voice.removeprefix(WITNESS_PREFIX))
    return words.phrase("playing", character=capitalised(character), seat=player)
