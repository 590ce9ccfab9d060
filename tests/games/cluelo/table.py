"""A table whose secrets and cards a test lays down itself."""

from functools import reduce
from unittest.mock import patch

from deduction_core import Chance, Match, replace
from deduction_core.games.cluelo import CLUELO
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.coup import decide as decide_coup

SUSPECTS = WIDOW, NEPHEW, BANKER, SINGER, COLONEL = "widow", "nephew", "banker", "singer", "colonel"
EYEWITNESS, HONEST, LIAR = "butler", "doctor", "cook"
PAPERS = (
    ("jealousy", "revolver", "cellar"),
    ("greed", "arsenic", "library"),
    ("revenge", "cord", "kitchen"),
    ("ambition", "cane", "study"),
    ("honour", "wire", "boudoir"),
)
ADVANTAGE = ("2c 2d 2h", "2s 3c 3d", "3h 3s 4c", "4d 4h 4s", "5c 5d 5h")
TRUTH = (NEPHEW, *PAPERS[1])
"""Seat 1 is the culprit, and seat 2 the scapegoat."""

CHECK, CALL, FOLD, PASS = do.Check(), do.Call(), do.Fold(), do.Pass()
JOIN, DECLINE, KEEP, ABSTAIN = do.Join(), do.Decline(), do.Keep(), do.Abstain()
WRONG = do.Accuse(NEPHEW, "honour", "wire", "boudoir")
MOST_STEPS = 2000
SMALL_SCENARIO = {
    "prologue": "The kettle is cold.",
    "characters": [{"id": name} for name in ("Ann", "Bob", "Cid", "Dot", "Eve", "Fay")],
    "motives": [{"id": "spite"}, {"id": "thirst"}, {"id": "envy"}],
    "weapons": [{"id": "spoon"}, {"id": "scone"}],
    "rooms": [{"id": "pantry"}, {"id": "porch"}],
}


class Table:
    """A match at its first turn. `cards` gives each seat its seven for every Coup, down first."""

    def __init__(self, players=3, *, first=0, tokens=None, cards=(), seed=0, **options):
        self.cards = [hand.split() for hand in cards]
        self.match = Match.start(_Prepared(first, tokens), players, seed, options)

    @property
    def public(self):
        return self.match.view(None).table

    def hand(self, seat):
        return self.match.view(seat).hand

    def play(self, *actions):
        """Each action is played by the first seat that is awaited."""
        for action in actions:
            self.act(self.match.to_act[0], action)
        return self

    def act(self, seat, action):
        with patch.object(decide_coup, "deal", self._deal if self.cards else decide_coup.deal):
            return self.match.act(seat, action)

    def coup(self, inquiry="search"):
        """All who can join, and nothing is swapped."""
        self.play(do.StartCoup(inquiry))
        return self.repeat(JOIN, "join").play(KEEP)

    def repeat(self, action, phase):
        while self.public.phase == phase:
            self.play(action)
        return self

    def turn_of(self, seat):
        while self.match.to_act != (seat,):
            self.play(PASS)
        return self

    def alone(self, seat, action):
        """The others pass until this seat's turn, and leave it to investigate alone."""
        inquiry = {"search": "search", "inspect": "inspection", "interrogate": "interrogation"}
        self.turn_of(seat).play(do.StartCoup(inquiry[action.type]))
        return self.repeat(DECLINE, "join").play(action)

    def seen(self, kind, seat=None):
        return [event for event in self.match.events(seat) if isinstance(event, kind)]

    def who_saw(self, kind):
        """The seats that have seen such an event, with None for a spectator."""
        return {seat for seat in (None, *range(self.match.setup.seats)) if self.seen(kind, seat)}

    def colours(self, seat):
        return [clue.colour for event in self.seen(ev.ColoursSeen, seat) for clue in event.clues]

    def offered(self):
        return [choice.type for choice in self.match.legal(self.match.to_act[0]).choices]

    def _deal(self, state, hands, size, chance):
        coup = state.table.coup
        seats = sorted(
            coup.contenders, key=lambda seat: (seat - state.table.turn - 1) % len(coup.up)
        )
        start = 2 * coup.round + 1 if coup.round else 0
        return [tuple(self.cards[seat][start : start + size]) for seat in seats]


class _Prepared(type(CLUELO)):
    """The real rules, from a later start."""

    def __init__(self, first, tokens):
        self.first, self.tokens = first, tokens

    def initial_state(self, players, options):
        seats = range(players)
        events = [
            ev.PrologueRead(),
            *(ev.CharacterPicked(seat, SUSPECTS[seat]) for seat in seats),
            ev.WitnessesCast(EYEWITNESS, (LIAR,)),
            *(ev.PaperWritten(seat, PAPERS[seat]) for seat in seats),
            *(ev.RoleDealt(seat, seat == 1) for seat in seats),
            ev.SolutionHidden(1, TRUTH),
            ev.ScapegoatChosen(BANKER),
            ev.TokensDealt(20),
            *(ev.AdvantageDealt(seat, tuple(ADVANTAGE[seat].split())) for seat in seats),
            ev.TurnBegan(self.first, 1),
        ]
        state = reduce(self.evolve, events, super().initial_state(players, options))
        return replace(state, table=replace(state.table, tokens=self.tokens or state.table.tokens))


def until(match, phase):
    """Play first choices up to a phase."""
    while match.view(None).table.phase != phase:
        seat = match.to_act[0]
        match.act(seat, match.legal(seat)[0])
    return match


def random_moves(match, seed):
    """Plays to the end, and gives each move once it is made. Folds and accusations are rare."""
    chance = Chance.seeded(seed)
    while not match.over:
        assert match.step < MOST_STEPS
        seat = chance.pick(match.to_act)
        choices = match.legal(seat).choices
        choice = chance.pick(choices)
        for _ in range(2):
            if choice.type in ("accuse", "fold", "decline", "pass"):
                choice = chance.pick(choices)
        action = chance.pick(choice)
        match.act(seat, action)
        yield seat, action
