"""Sets up a position, so that a rules test reads like a hand of play.

The solution is Plum, by train, to Rome, and with three players the hands are `HANDS`.
"""

from deduction_core import Match, Setup, private, public
from deduction_core.games.cluedo import CLUEDO
from deduction_core.games.cluedo import events as ev

SOLUTION = ("plum", "train", "rome")
WRONG = ("green", "train", "rome")
HANDS = (
    ("scarlet", "mustard", "balloon", "london", "dublin", "berlin"),
    ("white", "peacock", "seaplane", "airliner", "stockholm", "paris"),
    ("green", "limousine", "automobile", "madrid", "lisbon", "athens"),
)
TILES = ("london", "paris", "athens", "berlin", "madrid")
FILLER = "single_search"


def table(holding=FILLER, *, pile=(FILLER,) * 8, hands=HANDS, seed="table", **options):
    """A match in which the first detective has drawn the top card, and also holds `holding`."""
    fugitive = options.get("variant") == "one_against_all"
    first, players = int(fugitive), len(hands)
    events = [public(ev.FugitiveNamed(0))] if fugitive else []
    events += [
        private(ev.SolutionHidden(SOLUTION)),
        public(ev.TableSet(tuple(map(len, hands)), TILES[:players], len(pile))),
        private(ev.PileStacked(tuple(pile))),
    ]
    for seat, cards in enumerate(hands):
        detective = () if seat < first else (holding,) if seat == first else (FILLER,)
        events.append(private(ev.HandDealt(seat, cards, detective), seat))
    events += [public(ev.TurnBegan(first)), private(ev.CardDrawn(first, pile[0]), first)]
    return Match.suppose(Setup.of(CLUEDO, players, options), events, seed)


def against_all(holding=FILLER, **more):
    return table(holding, variant="one_against_all", **more)


def witness(match, seat, action):
    """Play, and return what each seat and a spectator (None) saw of it."""
    viewers = [*range(match.setup.seats), None]
    before = {viewer: len(match.events(viewer)) for viewer in viewers}
    match.act(seat, action)
    return {viewer: list(match.events(viewer, before[viewer])) for viewer in viewers}


def idle(match, turns=1):
    """Let whoever is to act take a turn that changes nothing of note."""
    for _ in range(turns):
        (seat,) = match.to_act
        match.act(seat, match.legal(seat)[0])
        while match.view(None).table.phase not in ("play", "last_round", "over"):
            match.act(match.to_act[0], match.legal(match.to_act[0])[0])


def offered(match):
    return [choice.type for choice in match.legal(match.to_act[0]).choices]
