"""A bot that reads the other players, and accuses when waiting would be the greater risk."""

from math import fsum, prod

from deduction_core import AnySetup, Chance, EngineEvent, Legal, LimitExceeded
from deduction_core.gamekit import ASIDE, Deals
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.bots.expert.belief import MOST_MOVES, Belief, believe
from deduction_core.games.cluedo.bots.expert.habits import CALCULATOR
from deduction_core.games.cluedo.bots.expert.memory import Memory
from deduction_core.games.cluedo.bots.expert.plays import Plays
from deduction_core.games.cluedo.bots.notepad import Notepad
from deduction_core.games.cluedo.deduction.evidence import Evidence
from deduction_core.games.cluedo.state import PublicState, View, detectives_from, others

_LEAST_DOUBT = 2
"""In percent. Only the hard facts leave less."""

_PROGRESS = 0.8
"""The share of its doubt that one more turn would remove if no rival were close."""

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

    def _staleness(self, answer: do.AnyAction, table: PublicState) -> tuple[bool, float, int]:
        """How little an answer tells: whether the asker has been shown it before, how little the
        asker will have suspected it, and how many players have been shown it."""
        assert isinstance(answer, do.Show | do.AnswerTip)
        cards = (answer.card,) if isinstance(answer, do.Show) else answer.cards
        seen_by = [seat for card, seat in self._memory.shown if card in cards]
        suspicion = fsum(
            CALCULATOR.appeal(self._memory.record(card, table.turn)) / len(category)
            for category in self._index.categories
            for card in cards
            if card in category
        )
        return table.turn in seen_by, -suspicion, len(seen_by)

    def _take_turn(
        self, table: PublicState, legal: Legal[do.AnyAction], chance: Chance
    ) -> do.AnyAction:
        facts = Deals(self._evidence.puzzle(table), MOST_MOVES)
        if proved := self._settled(facts):
            return do.Accuse(*proved)
        belief = believe(facts, self._memory, others(table.players, self.seat))
        if table.phase == "play":
            # When its guess is as sure as a guess can be, it asks for the proof.
            deals = facts if self._settled(belief.deals, doubt=_LEAST_DOUBT) else belief.deals
            return Plays(deals, table, chance).best(legal)
        [(solution, weight)] = belief.deals.solutions(1).items()
        odds = min(weight / belief.deals.total, 1 - _LEAST_DOUBT / 100)
        return do.Accuse(*solution) if odds > self._hope(table, belief, odds) else legal[0]

    def _settled(self, deals: Deals, doubt: int = 0) -> list[str] | None:
        """The solution, if none of its cards is in more doubt than this many percent."""
        needed = (100 - doubt) * deals.total
        cards = [c for c in self._index.identities if 100 * deals.counts[c][ASIDE] >= needed]
        return cards if len(cards) == len(self._index.categories) else None

    def _hope(self, table: PublicState, belief: Belief, odds: float) -> float:
        """The chance to win by not accusing now."""
        if table.phase == "last_round":
            return 0
        _, *rivals = detectives_from(table, self.seat)
        if table.fugitive is not None:
            if table.pile > len(rivals):
                return 1
            return _HOPE_IN_THE_TEAM if table.pile and rivals else 0
        if not rivals:
            return 1
        another_turn = prod(1 - belief.readings[seat].danger for seat in rivals)
        # The closer the rivals are, the less likely it is that there will be time for more turns.
        progress = _PROGRESS * another_turn * another_turn
        return another_turn * (odds + (1 - odds) * progress)
