"""Positions for an expert in seat 1 of three, which holds `HAND`."""

from deduction_core import Chance, Legal, Match, replace
from deduction_core.gamekit import Deals, Puzzle
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.bots.expert.belief import believe
from deduction_core.games.cluedo.bots.expert.bot import Expert
from deduction_core.games.cluedo.bots.expert.memory import Memory
from deduction_core.games.cluedo.deck import standard_deck
from deduction_core.games.cluedo.deduction.evidence import Evidence

INDEX = standard_deck().index
HAND = ("scarlet", "white", "balloon", "seaplane", "london", "dublin")
DEALT = [ev.TableSet((6, 6, 6), ("london", "paris", "athens"), 30), ev.HandDealt(1, HAND, ())]


def seen(holder, *cards):
    return [ev.CardSeen(1, holder, card) for card in cards]


ONLY_THE_CITY_IS_OPEN = [
    *seen(0, "peacock", "mustard", "airliner"),
    *seen(2, "green", "limousine", "automobile"),
]
ROME_OR_ATHENS = [
    *ONLY_THE_CITY_IS_OPEN,
    *seen(0, "berlin", "stockholm"),
    *seen(2, "paris", "madrid", "lisbon"),
]


def suggests(seat, cards, *answers, card="suggestion"):
    """A whole turn."""
    played = ev.CardPlayed(seat, card), ev.Suggested(seat, *cards.split())
    return [ev.TurnBegan(seat), *played, *answers, ev.TurnEnded(seat)]


def memory_of(events):
    memory = Memory(INDEX, 3, 1)
    for event in [*DEALT, *events]:
        memory.note(event)
    return memory


def facts_of(events):
    evidence = Evidence(INDEX)
    for event in [*DEALT, *events]:
        evidence.note(event)
    return Deals(Puzzle(INDEX.categories, (6, 6, 6), tuple(evidence.facts)))


def belief_of(events):
    return believe(facts_of(events), memory_of(events), (2, 0))


def odds(deals, card, holder):
    return deals.counts[card][holder] / deals.total


def choice_of(events, phase, cards=(), *, seed=0, **table):
    match = Match.start("cluedo", 3, 0)
    bot, view = Expert(match.setup, 1), match.view(1)
    for event in [*DEALT, *events]:
        bot.observe(event)
    table = replace(view.table, **{"phase": phase, "turn": 1, "waiting": (1,), **table})
    view = replace(view, table=table, hand=replace(view.hand, cards=HAND, detective_cards=cards))
    return bot.choose(view, Legal(match.setup.rules.choices(view)), Chance.seeded(seed))
