"""A bot that counts the deals, and asks what it expects to learn most from."""

from collections.abc import Iterator
from math import fsum, prod

import attrs

from deduction_core import AnySetup, Chance, Choice, EngineEvent, Legal, LimitExceeded
from deduction_core.gamekit import Deals
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.bots.notepad import Notepad
from deduction_core.games.cluedo.bots.sleuth.hunches import Hunches
from deduction_core.games.cluedo.bots.sleuth.questions import ExpectedGains
from deduction_core.games.cluedo.deck import CATEGORIES
from deduction_core.games.cluedo.deduction.evidence import Evidence
from deduction_core.games.cluedo.state import PublicState, View, detectives_from, others

_MOST_MOVES = 200_000
"""The work allowed for one count. It keeps moves quick, and the standard deck needs far less."""

_WORTH_TO_OTHERS = 0.5
"""What a group search gives the other players, in candidates."""

_DANGER = 0.3
"""The chance that a rival wins on their next turn is this, times the rounds played per card."""

_MOST_DANGER = 0.2
_HOPE_IN_THE_TEAM = 0.5
"""The chance that the other detectives solve the case after this one's last turn."""


class Sleuth(Notepad):
    """Plays by the odds. While a position is too large to count, it plays like the notepad."""

    def __init__(self, setup: AnySetup, seat: int) -> None:
        super().__init__(setup, seat)
        self._evidence = Evidence(self._index)
        self._hunches = Hunches(self._index, setup.seats, seat)
        self._shown: set[tuple[str, int]] = set()

    def observe(self, event: ev.AnyEvent | EngineEvent) -> None:
        super().observe(event)
        self._evidence.note(event)
        self._hunches.note(event)
        match event:
            case ev.CardShown(self.seat, to, card):
                self._shown.add((card, to))
            case ev.CardsHanded(self.seat, to, cards):
                self._shown.update((card, to) for card in cards)

    def choose(self, view: View, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
        table = view.table
        if table.phase == "choose_solution":
            return chance.pick(legal)
        if table.phase in ("refute", "answer_lead", "answer_tip"):
            prefer = min if self._in_a_team(table) else max
            return prefer(chance.shuffled(legal), key=lambda answer: self._staleness(answer, table))
        try:
            deals = self._weighed_deals(table)
            [(solution, fitting)] = deals.solutions(1).items()
        except LimitExceeded:
            return super().choose(view, legal, chance)
        if fitting == deals.total or fitting / deals.total > self._hope(table):
            return do.Accuse(*solution)
        if table.phase != "play":
            return legal[0]
        return max(
            self._plays(legal, table, ExpectedGains(deals), chance), key=lambda play: play[0]
        )[1]

    def _in_a_team(self, table: PublicState) -> bool:
        return table.fugitive not in (None, self.seat)

    def _staleness(self, answer: do.AnyAction, table: PublicState) -> tuple[bool, int]:
        """Whether the asker has been shown this answer before, and how many players have."""
        assert isinstance(answer, do.Show | do.AnswerTip)
        cards = (answer.card,) if isinstance(answer, do.Show) else answer.cards
        seen_by = [seat for card, seat in self._shown if card in cards]
        return table.turn in seen_by, len(seen_by)

    def _weighed_deals(self, table: PublicState) -> Deals:
        puzzle = self._evidence.puzzle(table)
        deals = Deals(attrs.evolve(puzzle, weights=self._hunches.weights()), _MOST_MOVES)
        if bluffers := self._hunches.bluffers(deals):
            return Deals(attrs.evolve(puzzle, weights=self._hunches.weights(bluffers)), _MOST_MOVES)
        return deals

    def _hope(self, table: PublicState) -> float:
        """The chance to win by not accusing now."""
        if table.phase != "accuse_or_end":
            # In `play` it can still accuse after its card. The last round is its last chance.
            return 1 if table.phase == "play" else 0
        rivals = len(detectives_from(table, self.seat)) - 1
        if self._in_a_team(table):
            return 1 if table.pile > rivals else _HOPE_IN_THE_TEAM if table.pile else 0
        danger = min(_DANGER * self._hunches.round / len(self._index.identities), _MOST_DANGER)
        return prod([1 - danger] * rivals)

    def _plays(
        self, legal: Legal[do.AnyAction], table: PublicState, gains: ExpectedGains, chance: Chance
    ) -> Iterator[tuple[float, do.AnyAction]]:
        """Each play with its expected gain. Travelling is left out: it gains nothing, and the
        same card can always make a suggestion."""
        for choice in legal.choices:
            if choice.action is do.Suggest:
                yield self._best_suggestion(choice, table, gains, chance)
            elif choice.action is not do.Travel and not choice.risky:
                for action in chance.shuffled(choice):
                    yield self._gain(action, table, gains), action

    def _best_suggestion(
        self, choice: Choice[do.AnyAction], table: PublicState, gains: ExpectedGains, chance: Chance
    ) -> tuple[float, do.AnyAction]:
        offered = [chance.shuffled(choice.fields[name]) for name in CATEGORIES]
        asked = others(table.players, self.seat, table.fugitive)
        gain, cards = gains.best_suggestion(offered, asked)
        return gain, do.Suggest(choice.fields["card"][0], *cards)

    def _gain(self, action: do.AnyAction, table: PublicState, gains: ExpectedGains) -> float:
        assert isinstance(action, do.SingleSearch | do.GroupSearch | do.HotLead | do.SecretTip)
        card = self._index.detective[action.card]
        asked_for = self._index.having.get(card.feature, ())
        match action:
            case do.SingleSearch():
                return gains.of_search(action.target)
            case do.GroupSearch():
                side = 1 if card.kind == "group_search_left" else -1
                to_others = _WORTH_TO_OTHERS if self._in_a_team(table) else -_WORTH_TO_OTHERS
                return gains.of_search((self.seat + side) % table.players) + to_others
            case do.HotLead():
                asked = others(table.players, self.seat)
                return fsum(gains.of_one_card(seat, asked_for) for seat in asked)
            case do.SecretTip() if card.kind == "secret_tip_one":
                return gains.of_one_card(action.target, asked_for)
            case _:
                return gains.of_all_cards(action.target, asked_for)
