from functools import cache

from deduction_core.bots import play_out
from deduction_core.games.cluelo import actions as do
from deduction_core.review import review
from tests.review.games import cautious_game
from tests.support import played


def moments_of(matches, kind):
    found = [
        (match, seat.seat, moment)
        for match in matches
        for seat in review(match).seats
        for moment in seat.moments
        if moment.kind == kind
    ]
    assert found
    return found


@cache
def random_games():
    return [cautious_game("cluelo", {}, seed=seed) for seed in range(12)]


@cache
def bot_games():
    return [played("cluelo", 4, str(seed), ["notepad"] * 4) for seed in range(6)]


def test_the_better_move_of_a_missed_win_wins():
    solved = next(m for m in bot_games() if m.view(None).table.result.ending == "solved")
    passed = solved.at(solved.step - 1)
    passed.act(solved.winners[0], do.Pass())
    play_out(passed)
    roles = set()
    for match, seat, moment in moments_of([passed, *random_games()], "missed_win"):
        roles.add(match.roles[seat])
        retry = match.at(moment.step - 1)
        retry.act(seat, moment.better)
        while not retry.over:
            retry.act(retry.to_act[0], do.Abstain())
        assert seat in retry.winners
    assert roles == {"culprit", "innocent"}


def test_a_wasted_question_changes_nothing_and_the_better_one_does():
    for match, seat, moment in moments_of(random_games(), "wasted_question")[:12]:
        assert moment.step not in dict(review(match.seen_by(seat)).seats[0].candidates)
        retry = match.at(moment.step - 1)
        retry.act(seat, moment.better)
        if not isinstance(moment.better, do.Search):  # A cleaned room may look like any other.
            assert moment.step in dict(review(retry.seen_by(seat)).seats[0].candidates)


def test_only_the_culprit_cleans_and_threatens_and_it_never_deduces():
    matches = bot_games() + random_games()
    for kind in "room_cleaned", "threat":
        for match, seat, _ in moments_of(matches, kind):
            assert match.roles[seat] == "culprit"
            assert review(match.seen_by(seat)).seats[0].knew_at is None


def test_the_judge_has_no_moments():
    judge = review(cautious_game("cluelo", {"judge": "human"})).seats[3]
    assert (judge.knew_at, judge.moments) == (None, ())
