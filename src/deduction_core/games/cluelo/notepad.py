"""A bot that plays either role from its seat's events, and can be the Judge."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from deduction_core.bots.protocol import Bot
from deduction_core.engine.chance import Chance
from deduction_core.engine.choices import Legal
from deduction_core.engine.setup import Setup
from deduction_core.engine.values import Said
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo import notepad_cards
from deduction_core.games.cluelo.deduce import Casebook
from deduction_core.games.cluelo.state import View
from deduction_core.games.cluelo.terms import HYPOTHESIS_PRICE, TOPICS, Topic

T = TypeVar("T")

_RESERVE = 4
"""Tokens kept back from Hypotheses, for the Coups that alone can find a motive."""


class Notepad(Bot[View, do.AnyAction, ev.AnyEvent]):
    """Innocent, it narrows down the solutions and accuses when one is left. Guilty, it cleans the
    room, hunts the eyewitness and denounces the scapegoat. As the Judge it picks at random."""

    def __init__(self, setup: Setup[Any, Any, Any], seat: int) -> None:
        super().__init__(setup, seat)
        self._book = Casebook(setup.options)
        self._questioned: set[str] = set()

    def observe(self, event: ev.AnyEvent | Said) -> None:
        self._book.observe(event)
        if isinstance(event, ev.Questioned) and event.seat == self.seat:
            self._questioned.add(event.witness)

    def choose(self, view: View, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
        phase = view.table.phase
        if view.hand.guilty is None:
            return chance.pick(legal)
        if phase == "join":
            return do.Join()
        if phase == "swap":
            return notepad_cards.best_swap(view, self.seat, legal)
        if phase == "bet":
            return notepad_cards.bet(view, self.seat, legal, chance)
        wanted = self._cover_up(view, chance) if view.hand.guilty else self._detect(view, chance)
        return next((action for action in wanted if action in legal), legal[0])

    def _cover_up(self, view: View, chance: Chance) -> Iterable[do.AnyAction]:
        hand, me = view.hand, view.table.characters[self.seat]
        motive, weapon, room = hand.paper
        match view.table.phase:
            case "turn":
                if hand.scapegoat is not None:
                    yield do.Accuse(hand.scapegoat, motive, weapon, room)
                # A room that others have searched is worth no more than the hunt.
                tidy = hand.cleaned or self._book.searchers.get(room) or view.table.round > 1
                yield do.StartCoup("interrogation" if tidy else "search")
            case "search":
                yield do.Search(room)
            case "inspection":
                weapons = view.table.options.scenario.index.weapons
                yield do.Inspect(chance.pick([other for other in weapons if other != weapon]))
            case "interrogation":
                witness = _best(view.table.witnesses, lambda each: self._danger(each, me), chance)
                others = [suspect for suspect in view.table.characters if suspect != me]
                yield do.Interrogate(witness, chance.pick(others), chance.pick(TOPICS))

    def _danger(self, witness: str, me: str) -> tuple[bool, bool, bool]:
        """How much this Witness looks like an eyewitness who is yet to be threatened."""
        book = self._book
        fits = book.may_have_seen(witness, me) and book.honest.get(witness, True)
        unasked = witness not in self._questioned
        return fits and unasked, witness in book.honest, bool(book.testimony[witness])

    def _detect(self, view: View, chance: Chance) -> Iterable[do.AnyAction]:
        table, book = view.table, self._book
        solutions, tally = book.solutions(), book.tally()
        lists = table.characters, *table.options.scenario.index.lists
        suspect, motive, weapon, room = (_best(items, tally.__getitem__, chance) for items in lists)
        deals = sum(solutions.values())
        doubt = {item: 1 - tally[item] / deals for item in (suspect, motive, weapon, room)}
        topic: Topic = "motive" if doubt[motive] else "room" if doubt[room] else "weapon"
        match table.phase:
            case "turn":
                if len(solutions) == 1:
                    yield do.Accuse(suspect, motive, weapon, room)
                rich = table.tokens[self.seat] >= HYPOTHESIS_PRICE + _RESERVE
                if rich and doubt[suspect]:
                    yield do.Hypothesise(suspect, weapon, room)
                if doubt[motive] or any(book.honest.values()):
                    yield do.StartCoup("interrogation")
                yield do.StartCoup("inspection" if doubt[weapon] >= doubt[room] else "search")
            case "search":
                yield do.Search(_best(lists[-1], lambda each: self._promise(each, tally), chance))
            case "inspection":
                yield do.Inspect(weapon)
            case "interrogation":
                worth = lambda each: self._worth_asking(each, suspect, topic)  # noqa: E731
                yield do.Interrogate(_best(table.witnesses, worth, chance), suspect, topic)
            case "share":
                # Whoever is out or guilty gains nothing by the colours.
                yield from map(do.Share, (*table.out, table.characters.index(suspect)))
            case "depose":
                yield do.Depose(*_best(solutions, solutions.__getitem__, chance))

    def _promise(self, room: str, tally: dict[str, int]) -> tuple[bool, bool, int]:
        """An open room is best if no possible culprit can have cleaned it."""
        untouched = not any(tally[suspect] for suspect in self._book.searchers.get(room, ()))
        return tally[room] > 0, untouched, tally[room]

    def _worth_asking(self, witness: str, suspect: str, topic: str) -> tuple[bool, int]:
        """Even a liar rules something out, but only once."""
        book = self._book
        trust = {True: 2, None: 1, False: 0}[book.honest.get(witness)]
        return trust > 0 or (suspect, topic) not in book.testimony[witness], trust


def _best(items: Iterable[T], worth: Callable[[T], Any], chance: Chance) -> T:
    """One of the items that are worth the most."""
    rated = [(worth(item), item) for item in items]
    most = max(rating for rating, _ in rated)
    return chance.pick([item for rating, item in rated if rating == most])
