"""A bot that plays either role without giving it away, and can be the Judge.

In the opening its moves depend almost only on what is public, so the culprit can make the same
ones. That costs an innocent little: once a part of the solution was red it may name anything, and
until then all that it has tested was black, so the best item to name is a new one either way.
"""

from collections.abc import Iterable, Sequence
from math import fsum

from deduction_core import AnySetup, Chance, EngineEvent, Legal, Resigned
from deduction_core.gamekit import Bot
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.bots.expert.belief import Belief, believe, hunches
from deduction_core.games.cluelo.bots.expert.betting import Stakes, bet
from deduction_core.games.cluelo.bots.expert.tells import OPENING_ROUNDS, Actor, Tells
from deduction_core.games.cluelo.bots.expert.testimony import Odds
from deduction_core.games.cluelo.bots.notepad.cards import best_swap
from deduction_core.games.cluelo.bots.notepad.storyteller.bot import StoryBot
from deduction_core.games.cluelo.deduction.evidence import Evidence
from deduction_core.games.cluelo.state import View
from deduction_core.games.cluelo.terms import (
    ENTRY_PRICE,
    HYPOTHESIS_PRICE,
    SOLUTION_PARTS,
    TOPICS,
    Inquiry,
    Topic,
)

_SURE = 0.85
"""From these odds on, a part of the solution is not worth another question."""
_OPEN_SECRET = 0.7
"""From these odds on, the public moves alone give the culprit away."""
_PATIENCE = 0.65
"""Its chance of winning later, if it does not accuse now and the game lasts another round."""
_WORTH_A_HYPOTHESIS = 0.6
"""It buys colours while the odds of its Suspect, weapon and room together are below this."""
_RESERVE = 3
"""Tokens kept back from Hypotheses while the motive, which only a Coup can find, is open."""

_INQUIRIES: dict[Topic, Inquiry] = {
    "motive": "interrogation",
    "weapon": "inspection",
    "room": "search",
}

_FOR_A_CLUE = Stakes(investigator=4, opportunist=2, ruin=15, edge=0.15)
_FOR_A_WITNESS = Stakes(investigator=25, opportunist=20, ruin=15, edge=0.15)
_FOR_THE_HUNT = Stakes(investigator=60, opportunist=30, ruin=0, edge=-1)
"""A culprit who is found out has nothing to save for, since ruin brings the commissioner."""


class Expert(Bot[View, do.AnyAction, ev.AnyEvent]):
    """Innocent, it weighs testimony and the rivals' moves, and accuses when waiting is the greater
    risk. Guilty, it plays along until it is found out, and then hunts the eyewitness. As the Judge
    it picks at random, which favours nobody."""

    def __init__(self, setup: AnySetup, seat: int) -> None:
        super().__init__(setup, seat)
        self._index = setup.options.scenario.index
        self._evidence = Evidence(setup.options)
        self._tells = Tells(self._index)
        self._resigned: list[int] = []
        self._story = StoryBot(setup, seat) if setup.options.judge == "storyteller" else None

    def observe(self, event: ev.AnyEvent | EngineEvent) -> None:
        if self._story is not None:
            self._story.observe(event)
            return
        self._evidence.observe(event)
        self._tells.observe(event)
        if isinstance(event, Resigned):
            self._resigned.append(event.seat)

    def choose(self, view: View, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
        if self._story is not None:
            return self._story.choose(view, legal, chance)
        table = view.table
        if view.hand.guilty is None:
            return chance.pick(legal)
        if table.phase == "join":
            # Only an interrogation is worth its last token.
            spare = table.tokens[self.seat] > ENTRY_PRICE
            return do.Join() if spare or table.coup.inquiry == "interrogation" else do.Decline()
        if table.phase == "swap":
            return best_swap(view, self.seat, legal)
        if table.phase == "bet":
            return bet(view, self.seat, legal, self._stakes(view), chance)
        wanted = self._cover_up(view, chance) if view.hand.guilty else self._detect(view, chance)
        return next((action for action in wanted if action in legal), legal[0])

    def belief(self, view: View) -> Belief:
        """Its odds now. It must be an Actor who knows their role."""
        return believe(self._evidence, self._tells, self.seat, view.hand.paper, self.setup.options)

    @property
    def _me(self) -> Actor:
        return self._tells.actors[self.seat]

    def _stakes(self, view: View) -> Stakes:
        if view.table.coup.inquiry != "interrogation":
            return _FOR_A_CLUE
        return _FOR_THE_HUNT if view.hand.guilty and self._found_out(view) else _FOR_A_WITNESS

    def _detect(self, view: View, chance: Chance) -> Iterable[do.AnyAction]:
        table, belief = view.table, self.belief(view)
        lists = self._tells.others(self._me), *self._index.lists
        guess = [_likeliest(items, belief.solution, chance) for items in lists]
        odds = dict(zip(SOLUTION_PARTS, map(belief.solution.__getitem__, guess), strict=True))
        suspect, weakest = guess[0], min(TOPICS, key=odds.__getitem__)
        match table.phase:
            case "turn":
                testable = odds["suspect"] * odds["weapon"] * odds["room"]
                if testable * odds["motive"] >= self._worth_of_waiting(view, belief):
                    yield do.Accuse(*guess)
                reserve = _RESERVE if odds["motive"] < _SURE else 0
                rich = table.tokens[self.seat] >= HYPOTHESIS_PRICE + reserve
                if rich and testable < _WORTH_A_HYPOTHESIS:
                    yield self._hypothesis(view, belief.solution, chance)
                yield do.StartCoup(_INQUIRIES[weakest])
            case "search":
                yield do.Search(self._to_test(self._index.rooms, belief.solution, chance))
            case "inspection":
                yield do.Inspect(self._to_test(self._index.weapons, belief.solution, chance))
            case "interrogation":
                topic = "motive" if odds["motive"] < _SURE else weakest
                witness = self._informant(belief, suspect, topic, chance)
                yield do.Interrogate(witness, suspect, topic)
            case "share":
                yield from self._shares(view, None if table.round <= OPENING_ROUNDS else suspect)
            case "depose":
                yield do.Depose(*guess)

    def _cover_up(self, view: View, chance: Chance) -> Iterable[do.AnyAction]:
        hand, index = view.hand, self._index
        motive, weapon, room = hand.paper
        hunch = hunches(self._tells, self.seat, self.setup.options)
        # Its own weapon and room would show red to whoever sees the colours with it.
        harmless = hunch | {weapon: 0.0, room: 0.0}
        match view.table.phase:
            case "turn":
                if hand.scapegoat is not None:
                    yield do.Accuse(hand.scapegoat, motive, weapon, room)
                rich = view.table.tokens[self.seat] >= HYPOTHESIS_PRICE + _RESERVE
                if rich and not self._found_out(view):
                    lists = self._tells.others(self._me), index.weapons, index.rooms
                    yield do.Hypothesise(*(self._new(items, harmless, chance) for items in lists))
                yield do.StartCoup("interrogation")
            case "search":
                alone = len(view.table.coup.finders) == 1
                yield do.Search(room if alone else self._new(index.rooms, harmless, chance))
            case "inspection":
                yield do.Inspect(self._new(index.weapons, harmless, chance))
            case "interrogation":
                witnesses = view.table.witnesses
                unasked = [each for each in witnesses if each not in self._me.questioned]
                witness = _likeliest(unasked or witnesses, self.belief(view).eyewitness, chance)
                suspect = _likeliest(self._tells.others(self._me), hunch, chance)
                yield do.Interrogate(witness, suspect, "motive")
            case "share":
                yield from self._shares(view, None)

    def _found_out(self, view: View) -> bool:
        """Whether the opening is over, and half of the innocents have seen who the culprit is."""
        if view.table.round <= OPENING_ROUNDS:
            return False
        rivals, me = self._rivals(view), self._me.suspect
        aware = sum(_can_tell(rival, me, self._tells.others(rival)) for rival in rivals)
        return 2 * aware >= len(rivals)

    def _hypothesis(self, view: View, odds: Odds, chance: Chance) -> do.Hypothesise:
        hunch = hunches(self._tells, self.seat, self.setup.options)
        suspects = self._tells.others(self._me)
        suspect = _likeliest(suspects, odds, chance)
        if view.table.round <= OPENING_ROUNDS and min(hunch[suspect], odds[suspect]) < _OPEN_SECRET:
            suspect = self._new(suspects, hunch, chance)
        weapon = self._to_test(self._index.weapons, odds, chance)
        return do.Hypothesise(suspect, weapon, self._to_test(self._index.rooms, odds, chance))

    def _to_test(self, items: Sequence[str], odds: Odds, chance: Chance) -> str:
        """The likeliest item. If that is known already, a new one keeps the rivals guessing."""
        likeliest = _likeliest(items, odds, chance)
        if odds[likeliest] < _SURE or likeliest not in self._me.tested:
            return likeliest
        return self._new(items, hunches(self._tells, self.seat, self.setup.options), chance)

    def _new(self, items: Sequence[str], odds: Odds, chance: Chance) -> str:
        untested = [item for item in items if item not in self._me.tested]
        return _likeliest(untested or items, odds, chance)

    def _informant(self, belief: Belief, suspect: str, topic: str, chance: Chance) -> str:
        """The Witness most likely to tell the truth, unless it has seen them answer this."""
        evidence = self._evidence
        useful = [
            witness
            for witness, answers in evidence.testimony.items()
            if witness not in evidence.honest or (suspect, topic) not in answers
        ]
        return _likeliest(useful or list(evidence.testimony), belief.honest, chance)

    def _shares(self, view: View, suspect: str | None) -> Iterable[do.AnyAction]:
        """Colours are wasted on whoever is out, and on the culprit. While it hides whom it
        suspects, it shows them to the Suspect it named, who knows that colour already."""
        table = view.table
        assert isinstance(table.question, ev.HypothesisMade)
        told = table.characters.index(suspect or table.question.suspect)
        return map(do.Share, (*table.out, *self._resigned, told))

    def _worth_of_waiting(self, view: View, belief: Belief) -> float:
        """Its chance of winning if it does not accuse now. Before its next turn, a rival may solve
        the case, or a culprit who has questioned the eyewitness may denounce the scapegoat."""
        worth, odds = _PATIENCE, belief.solution
        for rival in self._rivals(view):
            threat = fsum(belief.eyewitness.get(witness, 0.0) for witness in rival.questioned)
            ready = min(fsum(belief.honest.get(witness, 0.0) for witness in rival.heard), 1.0)
            for items in self._index.weapons, self._index.rooms:
                ready *= fsum(odds.get(i, 0.0) for i in items if _can_tell(rival, i, items))
            guilt = odds.get(rival.suspect, 0.0)
            worth *= 1 - guilt * threat - (1 - guilt) * ready
        return worth

    def _rivals(self, view: View) -> list[Actor]:
        """The other Actors who can still take a turn of their own."""
        gone = self.seat, *view.table.out, *self._resigned
        return [actor for seat, actor in enumerate(self._tells.actors) if seat not in gone]


def _can_tell(actor: Actor, truth: str, items: Sequence[str]) -> bool:
    """Whether the colours that this Actor has seen single out this item, if it is the true one."""
    return truth in actor.tested or all(item in actor.tested for item in items if item != truth)


def _likeliest(items: Sequence[str], odds: Odds, chance: Chance) -> str:
    most = max(odds.get(item, 0.0) for item in items)
    return chance.pick([item for item in items if odds.get(item, 0.0) == most])
