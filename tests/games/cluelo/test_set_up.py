from collections import Counter

import pytest

from deduction_core import BadOptions, Match
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from tests.games.cluelo.table import PAPERS, until


def started(players=4, seed=0, phase="turn", **options):
    return until(Match.start("cluelo", players, seed, options), phase)


@pytest.mark.parametrize("players", [2, 6])
def test_three_to_five_actors(players):
    with pytest.raises(BadOptions, match="3 to 5"):
        Match.start("cluelo", players)


def test_actors_pick_in_seat_order_and_the_rest_are_witnesses():
    match = Match.start("cluelo", 3, 0)
    for seat, character in enumerate(["cook", "widow", "painter"]):
        assert match.to_act == (seat,)
        assert len(match.legal(seat)) == 12 - seat
        match.act(seat, do.PickCharacter(character))
    table = match.view(None).table
    assert table.characters == ("cook", "widow", "painter")
    assert len({*table.witnesses, *table.characters}) == len(table.witnesses) + 3 == 12
    assert match.state.secrets.eyewitness in table.witnesses


def test_papers_are_filed_all_at_once_and_the_truth_is_the_culprits():
    match = started(3, phase="write_paper")
    for seat, awaited in [(2, (0, 1, 2)), (0, (0, 1)), (1, (1,))]:
        assert match.to_act == awaited
        assert len(match.legal(seat)) == 6 * 6 * 9
        match.act(seat, do.WritePaper(*PAPERS[seat]))
    (culprit,) = [seat for seat in range(3) if match.view(seat).hand.guilty]
    character = match.view(None).table.characters[culprit]
    assert match.state.secrets.solution == (character, *PAPERS[culprit])


def test_papers_may_coincide():
    assert len(set(started().state.secrets.papers)) == 1


@pytest.mark.parametrize("players", [3, 4, 5])
def test_each_actor_gets_twenty_tokens_and_three_cards(players):
    match = started(players)
    held = [match.view(seat).hand.advantage for seat in range(players)]
    assert match.view(None).table.tokens == (20,) * players
    assert [len(cards) for cards in held] == [3] * players
    assert len(set().union(*held)) == 3 * players


def test_chance_picks_culprit_scapegoat_eyewitness_liars_and_first_turn():
    states = [started(3, seed).state for seed in range(300)]
    pairs = Counter(
        (state.secrets.culprit, state.table.characters.index(state.secrets.scapegoat))
        for state in states
    )
    assert pairs.keys() == {(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)}
    assert min(pairs.values()) > 30
    assert len({(state.secrets.culprit, state.table.turn) for state in states}) == 9
    assert len({state.secrets.eyewitness for state in states}) == 9
    assert all(state.secrets.eyewitness not in state.secrets.liars for state in states)
    assert sum(len(state.secrets.liars) for state in states) / 300 / 8 == pytest.approx(
        0.75, abs=0.03
    )


@pytest.mark.parametrize(("percent", "liars"), [(0, 0), (100, 7)])
def test_liar_percent(percent, liars):
    assert len(started(liar_percent=percent).state.secrets.liars) == liars


def test_a_human_judge_is_the_last_seat_and_chooses_eyewitness_and_scapegoat():
    match = started(3, phase="choose_eyewitness", judge="human")
    table = match.view(None).table
    assert (match.setup.seats, match.to_act) == (4, (3,))
    assert [action.witness for action in match.legal(3)] == list(table.witnesses)
    match.act(3, do.ChooseEyewitness("cook"))
    until(match, "choose_scapegoat")
    secrets = match.view(3).secrets
    innocents = [each for seat, each in enumerate(table.characters) if seat != secrets.culprit]
    assert match.to_act == (3,)
    assert [action.suspect for action in match.legal(3)] == innocents
    match.act(3, do.ChooseScapegoat(innocents[1]))
    secrets = match.view(3).secrets
    assert (secrets.eyewitness, secrets.scapegoat) == ("cook", innocents[1])
    assert secrets == match.state.secrets
    assert len(match.view(None).table.tokens) == 3


@pytest.mark.parametrize("judge", ["auto", "human"])
def test_who_learns_what_at_the_set_up(judge):
    match = started(3, judge=judge)
    for_all = {ev.PrologueRead, ev.CharacterPicked, ev.PapersRequested, ev.PaperFiled}
    for_all |= {ev.LotsDrawn, ev.TokensDealt, ev.TurnBegan}

    def secrets(seat):
        return [event for event in match.events(seat) if type(event) not in for_all]

    assert set(map(type, match.events(None))) == for_all
    for seat in range(3):
        own = [(ev.PaperWritten, seat), (ev.RoleDealt, seat), (ev.AdvantageDealt, seat)]
        assert [(type(event), event.seat) for event in secrets(seat)] == own
        assert match.view(seat).secrets is None
    if judge == "human":
        story = {ev.WitnessesCast, ev.PaperWritten, ev.SolutionHidden, ev.ScapegoatChosen}
        assert set(map(type, secrets(3))) == story


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"judge": "robot"}, "auto, human"),
        ({"liar_percent": 101}, "liar_percent: 0 to 100"),
        ({"later_bet_cap": -1}, "later_bet_cap: 0 to 100"),
        ({"max_rounds": 0}, "max_rounds: 1 to 1000"),
        ({"names": ["Ada", "Bo"]}, "each of the 3 seats"),
        ({"names": ["Ada", "Bo", "Cy", "Di"]}, "each of the 3 seats"),
        ({"names": ["Ada", "Bo"], "judge": "human"}, "each of the 4 seats"),
    ],
)
def test_bad_options(options, reason):
    with pytest.raises(BadOptions, match=reason):
        Match.start("cluelo", 3, 0, options)
