"""What Cluelo's things are called: characters, cards, tokens, papers and colours."""

from collections.abc import Iterable
from pathlib import Path

from deduction_core.gamekit import PhraseBook, capitalised, in_language
from deduction_core.games.cluelo.events import AnyEvent
from deduction_core.games.cluelo.options import Options
from deduction_core.games.cluelo.poker import RANKS, SUITS
from deduction_core.games.cluelo.state import PublicState, View
from deduction_core.games.cluelo.terms import SOLUTION_PARTS, TOPICS, Clue, Paper, Solution

_SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))


class _Parts(dict[str, object]):
    """Gives the part `seat` as `Seat` too, with a capital."""

    def __missing__(self, key: str) -> str:
        if key.islower():
            raise KeyError(key)
        return capitalised(str(self[key.lower()]))


class Vocabulary(PhraseBook[View, AnyEvent]):
    """The parts from which sentences, panels and the notebook are put together."""

    path = Path(__file__).with_name("phrases.toml")

    def __init__(self, players: int, options: Options, lang: str) -> None:
        super().__init__(lang, options.names)
        self.scenario = options.scenario
        self._players = players
        self._entries = {entry.id: entry for entry in options.scenario.entries}

    def phrase(self, key: str, /, **parts: object) -> str:
        return self.phrases[key].format_map(_Parts(parts))

    def seat(self, seat: int) -> str:
        unnamed_judge = seat == self._players and seat >= len(self.names)
        return self.phrase("judge") if unnamed_judge else super().seat(seat)

    def actor(self, table: PublicState, seat: int) -> str:
        """A seat by its character and its player, as far as it has both."""
        if seat >= len(table.characters):
            return self.seat(seat)
        character = self.name(table.characters[seat])
        return self.phrase("playing", character=character, seat=self.seat(seat))

    def name(self, item: str) -> str:
        """A character, motive, weapon or room, as it stands in a sentence."""
        return self._entries[item].called(self.lang)

    def description(self, item: str) -> str:
        return in_language(self._entries[item].description, self.lang)

    def card(self, card: str) -> str:
        """A playing card as it is printed: `10♥`."""
        return self.phrase("rank_signs").split()[RANKS.index(card[0])] + _SUIT_SIGNS[card[1]]

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(self.card, cards))

    def card_name(self, card: str) -> str:
        """A playing card as it is spoken."""
        rank = self.phrase("rank_names").split()[RANKS.index(card[0])]
        suit = self.phrase("suit_names").split()[SUITS.index(card[1])]
        return self.phrase("card_name", rank=rank, suit=suit)

    def tokens(self, count: int) -> str:
        singular = count == 1 or (count == 0 and self.lang == "fr")
        return self.phrase("token" if singular else "tokens", count=count)

    def paper(self, paper: Paper) -> str:
        return self.phrase("paper", **dict(zip(TOPICS, map(self.name, paper), strict=True)))

    def solution(self, solution: Solution) -> str:
        names = map(self.name, solution)
        return self.phrase("solution", **dict(zip(SOLUTION_PARTS, names, strict=True)))

    def colour(self, clue: Clue) -> str:
        """The colour in words, and what it means."""
        return self.phrase(f"clue.{clue.source}_{clue.colour}")

    def clue(self, clue: Clue) -> str:
        """What was asked, with its colour."""
        asked = self.name(clue.item)
        if clue.suspect and clue.witness:
            suspect, witness = self.name(clue.suspect), self.name(clue.witness)
            asked = self.phrase("clue.hearsay", item=asked, suspect=suspect, witness=witness)
        return self.phrase("labelled", label=capitalised(asked), text=self.colour(clue))
