"""Who seems to be talking when a seat uses one of its voices."""

from pathlib import Path

from deduction_core.gamekit import PhraseBook, capitalised, in_language
from deduction_core.games.cluelo.events import AnyEvent
from deduction_core.games.cluelo.options import Options
from deduction_core.games.cluelo.state import View
from deduction_core.games.cluelo.voices import WITNESS_PREFIX
from deduction_core.games.cluelo.wording.sentences import ClueloWording


class _VoicePhrases(PhraseBook[View, AnyEvent]):
    path = Path(__file__).with_name("voices.toml")


class VoicedWording(ClueloWording):
    """Every voice also names its seat, so that no character can pass for another."""

    def __init__(self, players: int, options: Options, lang: str) -> None:
        super().__init__(players, options, lang)
        self.phrases = {**self.phrases, **_VoicePhrases(lang).phrases}

    def voice(self, voice: str, seat: int, view: View) -> str:
        match voice:
            case "narrator" | "card":
                return self.phrase(f"voice.{voice}", seat=self.seat(seat))
            case "suspect":
                character = self.name(view.table.characters[seat])
                return self.phrase("voice.suspect", character=character, seat=self.seat(seat))
            case "officer" | "commissioner":
                character = in_language(getattr(self.scenario, voice), self.lang)
            case _:
                character = self.name(voice.removeprefix(WITNESS_PREFIX))
        return self.phrase("playing", character=capitalised(character), seat=self.seat(seat))

    def signal(self, voice: str, signal: str) -> str:
        return self.phrase(f"signal.{signal}")
