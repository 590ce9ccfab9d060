import pytest

from deduction_core import Chance
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.bots.notepad.bot import Notepad
from tests.games.cluelo.table import (
    BANKER,
    CALL,
    CHECK,
    DECLINE,
    EYEWITNESS,
    FOLD,
    HONEST,
    JOIN,
    LIAR,
    NEPHEW,
    PAPERS,
    PASS,
    SMALL_SCENARIO,
    SUSPECTS,
    TRUTH,
    WIDOW,
    Table,
)
from tests.support import played


def advice(table, trial=0):
    """What the bot would do for the awaited seat."""
    match = table.match
    seat = match.to_act[0]
    bot = Notepad(match.setup, seat)
    picks = (ev.CharacterPicked(each, SUSPECTS[each]) for each in range(match.setup.players))
    own = ev.PaperWritten(seat, PAPERS[seat]), ev.LotsDrawn(), ev.RoleDealt(seat, seat == 1)
    for event in (*picks, *own, *match.events(seat)):
        bot.observe(event)
    return bot.choose(match.view(seat), match.legal(seat), Chance.seeded(trial))


def all_but_the_motive():
    return Table().play(do.Hypothesise(NEPHEW, "arsenic", "library"), do.Share(1)).turn_of(0)


def investigating(table, seat, inquiry):
    return table.turn_of(seat).play(do.StartCoup(inquiry), DECLINE, DECLINE)


def test_an_innocent_asks_for_what_is_open_and_accuses_when_one_solution_is_left():
    table = all_but_the_motive()
    assert advice(table) == do.StartCoup("interrogation")
    question = advice(investigating(table, 0, "interrogation"))
    assert (question.suspect, question.topic) == (NEPHEW, "motive")
    table.play(do.Interrogate(HONEST, NEPHEW, "motive"))
    assert advice(table.turn_of(0)) == do.Accuse(*TRUTH)


def test_an_innocent_goes_back_to_an_honest_witness():
    table = all_but_the_motive().alone(0, do.Interrogate(HONEST, BANKER, "room"))
    assert advice(investigating(table, 0, "interrogation")).witness == HONEST


def test_an_innocent_searches_no_room_that_is_ruled_out_or_may_be_cleaned():
    table = Table().alone(0, do.Search("study")).alone(1, do.Search("kitchen"))
    investigating(table, 0, "search")
    rooms = {advice(table, trial).room for trial in range(40)}
    assert len(rooms) == 7
    assert rooms.isdisjoint({"study", "kitchen"})


def test_an_innocent_shows_its_colours_to_the_culprit_and_deposes_its_best_guess():
    table = Table().play(do.Hypothesise(NEPHEW, "arsenic", "library"))
    assert advice(table) == do.Share(1)
    deposition = advice(table.play(do.Share(1)).repeat(PASS, "turn"))
    assert (deposition.suspect, deposition.weapon, deposition.room) == (
        NEPHEW,
        "arsenic",
        "library",
    )


def test_the_culprit_cleans_hunts_and_denounces():
    table = Table(first=1)
    assert advice(table) == do.StartCoup("search")
    assert advice(investigating(table, 1, "search")) == do.Search("library")
    table.play(do.Search("library")).alone(0, do.Interrogate(EYEWITNESS, WIDOW, "room"))
    assert advice(table) == do.StartCoup("interrogation")
    question = advice(investigating(table, 1, "interrogation"))
    assert question.witness == EYEWITNESS
    assert advice(table.play(question).turn_of(1)).suspect == BANKER


def test_the_culprit_does_not_question_a_witness_twice():
    table = (
        Table()
        .alone(1, do.Interrogate(LIAR, WIDOW, "room"))
        .alone(1, do.Interrogate(HONEST, WIDOW, "room"))
    )
    investigating(table, 1, "interrogation")
    assert {advice(table, trial).witness for trial in range(30)}.isdisjoint({LIAR, HONEST})


def test_it_swaps_for_the_best_three_cards():
    table = Table(cards=("6c 7d 2s", "6d 8c 7c", "6h 7h 9c")).play(
        do.StartCoup("search"), JOIN, JOIN
    )
    assert advice(table).places == ("first_down", "second_down")


def test_it_raises_with_the_best_hand_and_folds_one_in_the_middle():
    cards = ("6c 6d 6h 6s Ac Ad Ah", "7c 8c 9d Jd Qh Kh 5s", "9c 8d Tc Td Jc Js 7h")
    table = Table(cards=cards, later_bet_cap=0).coup().play(*[CHECK] * 6)
    assert advice(table) == do.Bet(1)
    assert advice(table.play(do.Bet(9), CALL)) == FOLD


def test_it_never_folds_against_one_rival_since_the_worst_hand_is_paid_too():
    cards = ("6c 6d 6h 6s Ac Ad Ah", "7c 8c 9d Jd Qh Kh 5s")
    table = Table(cards=cards).play(do.StartCoup("search"), JOIN, DECLINE, do.Keep(), do.Bet(3))
    assert advice(table) == CALL


def test_it_keeps_its_last_token():
    assert advice(Table(tokens=(20, 1, 20)).play(do.StartCoup("search"))) == DECLINE
    assert advice(Table(tokens=(20, 2, 20)).play(do.StartCoup("search"))) == JOIN


@pytest.mark.parametrize("options", [{}, {"judge": "human"}, {"scenario": SMALL_SCENARIO}])
def test_in_whole_games_both_sides_win_and_no_accusation_is_wrong(options):
    games = [played("cluelo", 3 + seed % 3, seed, **options) for seed in range(12)]
    assert {"solved", "framed"} <= {match.view(None).table.result.ending for match in games}
    assert not any(match.view(None).table.out for match in games)
