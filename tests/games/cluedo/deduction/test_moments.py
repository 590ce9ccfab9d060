import pytest

from deduction_core import Match
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo.deduction.questions import Prospects, Question
from deduction_core.notebook import imagine, notebook
from deduction_core.review import review
from tests.games.cluedo.table import FILLER, SOLUTION, WRONG, idle, table
from tests.review.games import cautious_game, large_deck

ASK = "suggestion"


def moments(match, seat, kind):
    return [each for each in review(match.seen_by(seat)).seats[0].moments if each.kind == kind]


def solved_at_once(**options):
    match = table(ASK, **options)
    match.act(0, do.Suggest(ASK, *SOLUTION))
    return match


def test_ending_a_turn_with_the_case_solved_is_a_missed_win():
    match = solved_at_once()
    assert not moments(match, 0, "missed_win")
    match.act(0, do.EndTurn())
    (missed,) = moments(match, 0, "missed_win")
    assert (missed.step, missed.better) == (2, do.Accuse(*SOLUTION))
    assert not moments(match, 1, "missed_win")


def test_a_lucky_accusation_is_judged_like_an_unlucky_one():
    for named in SOLUTION, WRONG:
        match = table()
        match.act(0, do.Accuse(*named))
        (accusation,) = moments(match, 0, "accusation")
        assert "among 120 solutions" in accusation.text
        assert accusation.text.endswith("Its chance is under 1%.")
        assert accusation.better is None
        assert review(match).seats[0].knew_at is None


def test_accusing_ones_own_card_had_no_chance():
    match = table()
    match.act(0, do.Accuse("scarlet", "train", "rome"))
    (accusation,) = moments(match, 0, "accusation")
    assert "already ruled out: Scarlet, train, Rome" in accusation.text
    assert accusation.better.suspect != "scarlet"


def test_a_solution_that_a_large_notebook_does_not_list_is_not_called_impossible():
    match = Match.start("cluedo", 3, "large", {"deck": large_deck(18)})
    (seat,) = match.to_act
    sheet = notebook(match.seen_by(seat))
    named = [[row.id for row in part.rows if row.counts[-1]][-1] for part in sheet.sections]
    assert tuple(named) not in [each.cards for each in sheet.solutions]
    match.act(seat, do.Accuse(*named))
    (accusation,) = moments(match, seat, "accusation")
    assert f"among {sheet.solutions_left} solutions" in accusation.text
    assert accusation.better is None


def test_declining_in_the_last_round_is_a_missed_guess():
    match = table(pile=(FILLER,), reshuffles=0)
    idle(match)
    match.act(1, do.Decline())
    (missed,) = moments(match, 1, "missed_guess")
    assert isinstance(missed.better, do.Accuse)


def test_asking_for_three_of_ones_own_cards_is_wasted():
    match = table(ASK)
    match.act(0, do.Suggest(ASK, "scarlet", "balloon", "london"))
    (wasted,) = moments(match, 0, "wasted_question")
    assert "“Scarlet, balloon, London”" in wasted.text
    assert wasted.better in table(ASK).legal(0)
    assert not moments(solved_at_once(), 0, "wasted_question")


@pytest.mark.parametrize(("second", "needless"), [("white", False), ("paris", True)])
def test_a_new_card_is_needless_if_an_old_one_would_do(second, needless):
    match = table(ASK, pile=(ASK, *[FILLER] * 7))
    for shown in "white", second:
        match.act(0, do.Suggest(ASK, "white", "train", "paris"))
        match.act(1, do.Show(shown))
        match.act(0, do.EndTurn())
        idle(match, 2)
    found = moments(match, 1, "needless_reveal")
    assert [each.better for each in found] == [do.Show("white")] * needless


def test_a_question_without_promise_teaches_nothing_in_any_imagined_world():
    def odds_after(world, seat, question):
        world.act(seat, question)
        while world.view(None).table.phase != "accuse_or_end":
            world.act(world.to_act[0], world.legal(world.to_act[0])[-1])
        return notebook(world.seen_by(seat)).deals

    match, tried = cautious_game("cluedo", {}), set()
    for step in range(30, 90):
        now = match.at(step)
        seat, log = now.to_act[0], now.seen_by(now.to_act[0])
        if now.view(None).table.phase != "play":
            continue
        sheet = notebook(log)
        prospects = Prospects(now.view(seat), sheet)
        for choice in now.legal(seat).choices:
            question = choice[step % len(choice)]
            if isinstance(question, Question) and not prospects.promise(question):
                tried.add(question.type)
                after = {odds_after(imagine(log, seed), seat, question) for seed in range(3)}
                assert after == {sheet.deals}
    assert len(tried) >= 4
