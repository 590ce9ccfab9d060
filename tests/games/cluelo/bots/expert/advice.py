"""An expert that has followed a prepared table."""

from deduction_core import Chance
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.bots.expert.bot import Expert
from tests.games.cluelo.table import PAPERS, SUSPECTS


def expert_at(table, seat):
    match = table.match
    bot = Expert(match.setup, seat)
    picks = (ev.CharacterPicked(each, SUSPECTS[each]) for each in range(match.setup.players))
    own = ev.PaperWritten(seat, PAPERS[seat]), ev.LotsDrawn(), ev.RoleDealt(seat, seat == 1)
    for event in (*picks, *own, ev.TurnBegan(table.public.first, 1), *match.events(seat)):
        bot.observe(event)
    return bot


def advice(table, trial=0):
    """What the expert would do for the awaited seat."""
    match = table.match
    seat = match.to_act[0]
    return expert_at(table, seat).choose(match.view(seat), match.legal(seat), Chance.seeded(trial))


def belief(table, seat=0):
    return expert_at(table, seat).belief(table.match.view(seat))
