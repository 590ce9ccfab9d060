"""Turns, accusations, the commissioner, and each way in which the game ends."""

import pytest

from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from tests.games.cluelo.table import (
    ABSTAIN,
    BANKER,
    CHECK,
    EYEWITNESS,
    NEPHEW,
    PAPERS,
    PASS,
    TRUTH,
    WIDOW,
    WRONG,
    Table,
)

GUESS = do.Hypothesise(WIDOW, "cord", "cellar")
FRAME = (BANKER, "honour", "wire", "boudoir")
CULPRIT_WRONG = do.Accuse(WIDOW, *PAPERS[1])


def threatened(**settings):
    return Table(**settings).alone(1, do.Interrogate(EYEWITNESS, WIDOW, "room"))


def outcome(table):
    return table.public.result.ending, table.match.winners


def reasons(table):
    return [event.reason for event in table.seen(ev.CommissionerArrived)]


def test_turns_go_left_and_rounds_count_from_the_first_seat():
    table = Table(first=2).alone(2, do.Search("study")).alone(1, do.Search("study")).play(PASS)
    assert [(event.seat, event.round) for event in table.seen(ev.TurnBegan)] == [
        (0, 1),
        (1, 1),
        (2, 2),
        (0, 2),
    ]


@pytest.mark.parametrize(
    ("tokens", "offered"),
    [
        (5, ["start_coup", "hypothesise", "pass", "accuse"]),
        (4, ["start_coup", "pass", "accuse"]),
        (1, ["start_coup", "pass", "accuse"]),
        (0, ["pass", "accuse"]),
    ],
)
def test_what_a_turn_offers(tokens, offered):
    assert Table(tokens=(tokens, 20, 20)).offered() == offered


def test_a_right_accusation_is_free_and_wins_and_all_see_the_truth():
    table = Table(tokens=(0, 20, 20)).play(do.Accuse(*TRUTH))
    assert table.match.events(None) == (
        ev.Accused(0, "right"),
        ev.GameEnded("solved", (0,), 1, TRUTH, PAPERS[:3], EYEWITNESS, BANKER),
    )
    assert (table.match.over, table.match.to_act) == (True, ())


@pytest.mark.parametrize(("part", "other"), list(enumerate(FRAME)))
def test_one_wrong_part_puts_the_accuser_out_and_only_the_outcome_is_public(part, other):
    named = (*TRUTH[:part], other, *TRUTH[part + 1 :])
    table = Table(judge="human").play(do.Accuse(*named))
    assert table.match.events(None) == (ev.Accused(0, "wrong"), ev.TurnBegan(1, 1))
    assert table.who_saw(ev.AccusationFiled) == {0, 3}
    assert (table.public.out, table.hand(0).filed) == ((0,), named)


@pytest.mark.parametrize("accuser", [0, 1])
def test_naming_the_scapegoat_after_the_threat_lets_the_culprit_win(accuser):
    table = threatened().turn_of(accuser).play(do.Accuse(*FRAME))
    assert table.seen(ev.Accused) == [ev.Accused(accuser, "scapegoat")]
    assert outcome(table) == ("framed", (1,))


def test_after_the_threat_other_accusations_count_as_before():
    table = threatened().play(do.Accuse(WIDOW, *PAPERS[0]), do.Accuse(*TRUTH))
    assert (table.public.out, outcome(table)) == ((2,), ("solved", (0,)))


def test_whoever_is_out_has_no_turn_coup_or_deposition_and_their_tokens_freeze():
    table = Table().play(WRONG).coup().repeat(CHECK, "bet").play(do.Search("study"), PASS)
    assert (table.match.to_act, table.public.round) == ((1,), 2)
    assert table.play(PASS).match.to_act == (1, 2)
    assert table.public.tokens[0] == 20


def test_a_culprit_who_is_out_is_not_revealed_and_can_be_named():
    table = Table(first=1).play(CULPRIT_WRONG)
    assert table.match.events(None) == (ev.Accused(1, "wrong"), ev.TurnBegan(2, 1))
    assert outcome(table.play(do.Accuse(*TRUTH))) == ("solved", (2,))


def test_a_culprit_who_is_out_can_still_win():
    table = threatened().turn_of(1).play(CULPRIT_WRONG, PASS, do.Accuse(*FRAME))
    assert outcome(table) == ("framed", (1,))


def test_the_commissioner_comes_when_two_are_broke_after_a_whole_turn():
    table = Table(tokens=(5, 0, 20)).play(GUESS)
    assert (table.public.tokens, reasons(table)) == ((0, 0, 20), [])
    assert reasons(table.play(do.Share(1))) == ["two_broke"]
    assert table.match.to_act == (0, 1, 2)


def test_those_who_are_all_in_during_a_coup_do_not_bring_him():
    table = Table(tokens=(1, 1, 0)).coup().play(do.Search("study"))
    assert (table.public.tokens, reasons(table)) == ((1, 1, 0), [])


def test_whoever_is_out_does_not_count_as_broke():
    table = Table(tokens=(0, 5, 20)).play(WRONG, GUESS, do.Share(0))
    assert (table.public.tokens, reasons(table)) == ((0, 0, 20), [])


def test_a_full_round_of_passes_brings_him_but_any_other_turn_starts_the_count_again():
    table = Table(4).play(PASS, PASS, PASS, GUESS, do.Share(0), PASS, PASS, WRONG, PASS, PASS)
    assert reasons(table) == []
    assert reasons(table.play(PASS)) == ["all_passed"]


def test_a_lone_actor_plays_on_until_broke():
    table = Table(tokens=(20, 20, 5)).play(WRONG, CULPRIT_WRONG, do.StartCoup("search"))
    table.play(do.Search("library"))
    assert (table.colours(2), table.match.to_act, table.public.round) == (["red"], (2,), 2)
    assert reasons(table.play(GUESS, do.Share(0))) == ["no_tokens"]
    assert outcome(table.play(do.Depose(*TRUTH))) == ("deposed", (2,))


def test_if_all_are_out_the_culprit_wins():
    table = Table().play(WRONG, CULPRIT_WRONG, WRONG)
    assert (reasons(table), outcome(table)) == (["no_tokens"], ("unsolved", (1,)))


@pytest.mark.parametrize(("options", "rounds"), [({}, 20), ({"max_rounds": 1}, 1)])
def test_he_comes_after_the_last_round(options, rounds):
    table = Table(first=1, **options)
    for _ in range(rounds):
        assert reasons(table) == []
        table.alone(0, do.Search("study"))
    assert reasons(table) == ["last_round"]


def test_every_right_deposition_wins_even_if_another_names_the_scapegoat():
    table = threatened(players=4).repeat(PASS, "turn")
    for seat, named in [(3, TRUTH), (1, FRAME), (2, TRUTH), (0, FRAME)]:
        assert not table.match.over
        table.act(seat, do.Depose(*named))
    assert outcome(table) == ("deposed", (2, 3))


def test_without_a_right_deposition_the_culprit_wins_and_never_the_judge():
    table = Table(judge="human").repeat(PASS, "turn")
    table.play(do.Depose(NEPHEW, "greed", "arsenic", "cellar"), ABSTAIN, ABSTAIN)
    assert outcome(table) == ("unsolved", (1,))


def test_a_deposition_never_names_its_author():
    table = Table().repeat(PASS, "turn")
    assert table.match.legal(1).choices[1].fields["suspect"] == (WIDOW, BANKER)


def test_abstaining_looks_the_same_as_deposing():
    one, other = (Table().repeat(PASS, "turn").play(each) for each in (ABSTAIN, do.Depose(*TRUTH)))
    assert one.match.to_act == other.match.to_act == (1, 2)
    for seat in (None, 1, 2):
        assert one.match.deliveries(seat) == other.match.deliveries(seat)
        assert one.match.view(seat) == other.match.view(seat)
    assert (one.hand(0).filed, other.hand(0).filed) == ((), TRUTH)
