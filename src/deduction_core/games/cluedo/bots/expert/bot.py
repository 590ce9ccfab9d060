"""A bot that reads the other players, and accuses when waiting would be the greater risk."""

from math import prod

from deduction_core import AnySetup, Chance, EngineEvent, Legal, LimitExceeded
from deduction_core.gamekit import ASIDE, Deals
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.bots.expert.belief import MOST_MOVES, Belief, believe
from deduction_core.games.cluedo.bots.expert.memory import Memory
from deduction_core.games.cluedo.bots.expert.plays import Plays
from deduction_core.games.cluedo.bots.notepad import Notepad
from deduction_core.games.cluedo.deduction.evidence import Evidence
from deduction_core.games.cluedo.state import PublicState, View, detectives_from, others

_MOST_TRUST = 0.98
"""Only the hard facts make a solution surer than this."""

_PROGRESS = 0.6
"""The share of its doubt that one more turn is expected to remove."""

_HOPE_IN_THE_TEAM = 0.5
"""The chance that the other detectives solve the case after this one's last turn."""


class Expert(Notepad):
    """While a position is too large to count, it picks its cards and accuses like the notepad."""

    def __init__(self, setup: AnySetup, seat: int) -> None:
        super().__init__(setup, seat)
        self._evidence = Evidence(self._index)
        self._memory = Memory(self._index, setup.seats, seat)

    def observe(self, event: ev.AnyEvent | EngineEvent) -> None:
        super().observe(event)
        self._evidence.note(event)
        self._memory.note(event)

    def choose(self, view: View, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
        table = view.table
        if table.phase == "choose_solution":
            return chance.pick(legal)
        if table.phase in ("refute", "answer_lead", "answer_tip"):
            prefer = max if table.fugitive in (None, self.seat) else min
            return prefer(chance.shuffled(legal), key=lambda answer: self._staleness(answer, table))
        try:
            return self._take_turn(table, legal, chance)
        except LimitExceeded:
            return super().choose(view, legal, chance)

    def _staleness(self, answer: do.AnyAction, table: PublicState) -> tuple[bool, int, int]:
        """How little an answer tells: whether the asker has been shown it before, how many players
        have, and how large its category is."""
        assert isinstance(answer, do.Show | do.AnswerTip)
        cards = (answer.card,) if isinstance(answer, do.Show) else answer.cards
        seen_by = [seat for card, seat in self._memory.shown if card in cards]
        among = sum(len(group) for group in self._index.categories for c in cards if c in group)
        return table.turn in seen_by, len(seen_by), among

    def _take_turn(
        self, table: PublicState, legal: Legal[do.AnyAction], chance: Chance
    ) -> do.AnyAction:
        facts = Deals(self._evidence.puzzle(table), MOST_MOVES)
        proved = [
            card for card in self._index.identities if facts.counts[card][ASIDE] == facts.total
        ]
        if len(proved) == len(self._index.categories):
            return do.Accuse(*proved)
        belief = believe(facts, self._memory, others(table.players, self.seat))
        if table.phase == "play":
            return Plays(belief.deals, table, chance).best(legal)
        [(solution, weight)] = belief.deals.solutions(1).items()
        odds = min(weight / belief.deals.total, _MOST_TRUST)
        return do.Accuse(*solution) if odds > self._hope(table, belief, odds) else legal[0]

    def _hope(self, table: PublicState, belief: Belief, odds: float) -> float:
        """The chance to win by not accusing now."""
        if table.phase == "last_round":
            return 0
        _, *rivals = detectives_from(table, self.seat)
        if table.fugitive is not None:
            return (
                1 if table.pile > len(rivals) else _HOPE_IN_THE_TEAM if table.pile and rivals else 0
            )
        another_turn = prod(1 - belief.readings[seat].danger for seat in rivals)
        return another_turn * (odds + (1 - odds) * _PROGRESS) if rivals else 1
