import pytest

from deduction_core import IllegalAction, Match
from deduction_core.games.cluelo import actions as do
from tests.games.cluelo.table import (
    BANKER,
    CALL,
    CHECK,
    DECLINE,
    FOLD,
    HONEST,
    JOIN,
    NEPHEW,
    PAPERS,
    PASS,
    TRUTH,
    WIDOW,
    WRONG,
    Table,
    until,
)

# Seat 0 opens the first betting round.
CARDS = ("6d 8c 7c Tc Jd Kh Qs", "6h 7h 9c Kc Td 9d 9h", "6c 7d Ac As 8d Jc Qd")


def betting(*moves, **settings):
    return Table(cards=CARDS, **settings).coup().play(*moves).match


def after(*moves, **settings):
    return Table(**settings).play(*moves).match


def swapping():
    return after(do.StartCoup("search"), JOIN, JOIN, cards=CARDS)


def asking(*moves):
    return after(do.StartCoup("interrogation"), DECLINE, DECLINE, *moves, judge="human")


def set_up(phase):
    return until(Match.start("cluelo", 3, 0, {"judge": "human"}), phase)


def picking():
    match = set_up("pick_character")
    match.act(0, do.PickCharacter(WIDOW))
    return match


def assert_refused(match, seat, action, reason):
    before = match.digest, match.state
    with pytest.raises(IllegalAction, match=reason):
        match.act(seat, action)
    assert (match.digest, match.state) == before


@pytest.mark.parametrize(
    ("position", "seat", "action", "reason"),
    [
        (betting, 0, do.Bet(4), "nobody puts in more than 3 in this round; amount can be: 1, 2, 3"),
        (betting, 0, do.Bet(0), "a bet must come to more than 0"),
        (betting, 0, do.Bet(-1), "a bet must come to more than 0"),
        (betting, 0, {"type": "bet", "amount": 1.5}, "expected a whole number"),
        (betting, 0, CALL, "nobody has bet yet"),
        (betting, 0, PASS, "the betting round is not over"),
        (betting, 1, CHECK, "the table waits for seat 0"),
        (lambda: betting(tokens=(3, 20, 20)), 0, do.Bet(3), "that takes 3 tokens, and you have 2"),
        (lambda: betting(tokens=(1, 20, 20)), 0, do.Bet(1), "you have no tokens"),
        (lambda: betting(do.Bet(2)), 1, CHECK, "the bet is 2, and a call costs you 2"),
        (lambda: betting(do.Bet(2)), 1, do.Raise(2), "a raise must come to more than 2"),
        (lambda: betting(do.Bet(3)), 1, do.Raise(4), "nobody puts in more than 3"),
        (lambda: betting(do.Bet(1), FOLD, tokens=(2, 20, 20)), 2, do.Raise(2), "others are all in"),
        (lambda: after(tokens=(0, 20, 20)), 0, do.StartCoup("search"), "you have no tokens"),
        (
            lambda: after(tokens=(4, 20, 20)),
            0,
            do.Hypothesise(WIDOW, "cord", "study"),
            "costs 5 tokens, and you have 4",
        ),
        (swapping, 0, do.Swap(("up",), ("As",)), "you hold no Advantage card 'As'"),
        (swapping, 0, do.Swap(("up",), ("2s",)), "you hold no Advantage card '2s'"),
        (swapping, 0, do.Swap(("first_down", "up"), ("2c", "2c")), "a different card for each"),
        (swapping, 0, do.Swap(("up", "up"), ("2c", "2d")), "1 to 3 places in the order"),
        (swapping, 0, do.Swap(("up",), ("2c", "2d")), "a different card for each"),
        (swapping, 0, do.Swap((), ()), "1 to 3 places"),
        (after, 0, do.Accuse(WIDOW, *PAPERS[0]), "you cannot name yourself"),
        (after, 0, do.Accuse(HONEST, *PAPERS[0]), "'doctor' is a Witness, not a Suspect"),
        (after, 0, do.Accuse(NEPHEW, "boredom", "cord", "study"), "motive can be: jealousy"),
        (after, 0, do.Search("study"), "on your turn you start a Coup"),
        (lambda: after(WRONG), 0, do.Accuse(*TRUTH), "you have made your one accusation"),
        (lambda: after(PASS, PASS, PASS), 2, do.Depose(BANKER, *PAPERS[2]), "cannot name yourself"),
        (lambda: after(PASS, PASS, PASS), 0, do.Accuse(*TRUTH), "you must depose or abstain"),
        (lambda: after(do.Hypothesise(WIDOW, "cord", "study")), 0, do.Share(0), "another Actor"),
        (asking, 0, do.Search("study"), "this Coup was played for an interrogation"),
        (asking, 0, do.Interrogate(NEPHEW, WIDOW, "room"), "'nephew' is a Suspect, not a Witness"),
        (asking, 3, do.Bet(1), "the table waits for seat 0"),
        (
            lambda: asking(do.Interrogate(HONEST, WIDOW, "room")),
            3,
            do.Testify("study", WIDOW),
            "do not let this Witness say that; answer can be: cellar",
        ),
        (picking, 1, do.PickCharacter(WIDOW), "'widow' is taken"),
        (picking, 1, do.Bet(1), "you must first pick a character"),
        (lambda: set_up("choose_eyewitness"), 3, do.ChooseEyewitness(WIDOW), "is a Suspect"),
    ],
)
def test_a_refusal_gives_the_reason_and_changes_nothing(position, seat, action, reason):
    assert_refused(position(), seat, action, reason)


def test_the_culprit_cannot_be_the_scapegoat():
    match = set_up("choose_scapegoat")
    assert_refused(match, 3, do.ChooseScapegoat(match.state.secrets.solution[0]), "be innocent")


def test_over_long_talk_is_refused():
    match = after()
    with pytest.raises(IllegalAction, match="2000 characters, not 2001"):
        match.say(0, "x" * 2001)
    assert match.events(None) == ()
