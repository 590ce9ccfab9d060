import pytest

from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from tests.games.cluelo.table import (
    BANKER,
    CHECK,
    DECLINE,
    EYEWITNESS,
    HONEST,
    LIAR,
    NEPHEW,
    PAPERS,
    WIDOW,
    WRONG,
    Table,
)

# Seat 1, the culprit, has the best hand and seat 0 the worst.
CULPRIT_WINS = ("6d 8c 7c Tc Jd Kh Qs", "6h 7h 9c Kc Td 9d 9h", "6c 7d Ac As 8d Jc Qd")
CULPRIT_LOSES = CULPRIT_WINS[1], CULPRIT_WINS[0], CULPRIT_WINS[2]
JUDGE = 3


def won(inquiry, cards=CULPRIT_WINS, **options):
    return Table(cards=cards, **options).coup(inquiry).repeat(CHECK, "bet")


def ask(witness, suspect=NEPHEW, topic="motive"):
    return do.Interrogate(witness, suspect, topic)


def pointed_at(table):
    return [event.points_at for event in table.seen(ev.Testified)]


@pytest.mark.parametrize(
    ("inquiry", "action"),
    [("search", "search"), ("inspection", "inspect"), ("interrogation", "interrogate")],
)
def test_the_kind_is_the_initiators_and_the_target_the_investigators(inquiry, action):
    table = won(inquiry)
    assert (table.match.to_act, table.offered()) == ((1,), [action])


@pytest.mark.parametrize(
    ("inquiry", "action", "told", "colour"),
    [
        ("search", do.Search("library"), ev.Searched(1, "library"), "red"),
        ("search", do.Search("cellar"), ev.Searched(1, "cellar"), "black"),
        ("inspection", do.Inspect("arsenic"), ev.Inspected(1, "arsenic"), "red"),
        ("inspection", do.Inspect("cord"), ev.Inspected(1, "cord"), "black"),
        ("interrogation", ask(HONEST), ev.Questioned(1, HONEST, NEPHEW, "motive"), "red"),
        ("interrogation", ask(LIAR), ev.Questioned(1, LIAR, NEPHEW, "motive"), "black"),
    ],
)
def test_all_see_the_target_and_only_investigator_and_opportunist_the_colour(
    inquiry, action, told, colour
):
    table = won(inquiry).play(action)
    assert told in table.match.events(None)
    assert [table.colours(seat) for seat in (0, 1, 2, None)] == [[colour], [colour], [], []]
    assert [len(table.hand(seat).clues) for seat in range(3)] == [1, 1, 0]


def test_the_culprit_cleans_the_room_in_secret_and_every_later_search_is_black():
    table = won("search", judge="human").play(do.Search("library"))
    table.alone(0, do.Search("library")).alone(1, do.Search("library"))
    assert table.colours(0) == table.colours(1) == ["red", "black"]
    assert table.who_saw(ev.EvidenceCleaned) == {1, JUDGE}
    assert len(table.seen(ev.EvidenceCleaned, 1)) == 1
    assert [table.hand(seat).cleaned for seat in range(3)] == [False, True, False]


def test_cleaning_touches_no_other_answer():
    table = Table().alone(1, do.Search("library")).alone(2, do.Inspect("arsenic"))
    table.alone(2, ask(HONEST, topic="room")).turn_of(2)
    table.play(do.Hypothesise(NEPHEW, "arsenic", "library"))
    assert table.colours(2) == ["red"] * 5


def test_nothing_is_cleaned_by_an_innocent_an_opportunist_or_in_another_room():
    table = won("search", CULPRIT_LOSES).play(do.Search("library"))
    table.alone(1, do.Search("cellar")).alone(2, do.Search("library"))
    assert table.colours(2) == ["red"]


def test_a_colour_seen_twice_is_kept_once():
    table = Table().alone(0, do.Inspect("cord")).alone(0, do.Inspect("cord"))
    assert (len(table.colours(0)), len(table.hand(0).clues)) == (2, 1)


@pytest.mark.parametrize("witness", [HONEST, EYEWITNESS])
def test_the_honest_and_the_eyewitness_tell_the_truth_about_any_paper(witness):
    table = Table().alone(1, ask(witness))
    for topic in ("motive", "weapon", "room"):
        table.alone(0, ask(witness, BANKER, topic))
    assert [event.answer for event in table.seen(ev.Testified)] == ["greed", *PAPERS[2]]
    assert table.colours(0) + table.colours(1) == ["red"] * 4


def test_a_liars_lies_are_false_and_fixed():
    lies = set()
    for seed in range(30):
        table = Table(seed=seed).alone(0, ask(LIAR)).alone(1, ask(LIAR, WIDOW)).alone(2, ask(LIAR))
        first, _, again = (event.answer for event in table.seen(ev.Testified))
        assert first == again
        lies.add(first)
    assert lies == {"jealousy", "revenge", "blackmail", "ambition", "honour"}


@pytest.mark.parametrize("witness", [HONEST, LIAR])
def test_ordinary_witnesses_point_at_random_each_time(witness):
    table = Table()
    for turn in range(18):
        table.alone(turn % 3, ask(witness))
    assert set(pointed_at(table)) == {WIDOW, NEPHEW, BANKER}
    assert table.who_saw(ev.WitnessThreatened) == set()


def test_the_eyewitness_points_at_the_culprit_until_the_questioning_after_the_threat():
    table = Table()
    for seat in (0, 1, 2, 1):
        table.alone(seat, ask(EYEWITNESS))
    assert pointed_at(table) == [NEPHEW, NEPHEW, BANKER, BANKER]
    assert table.seen(ev.WitnessThreatened, 1) == [ev.WitnessThreatened(1, EYEWITNESS, BANKER)]
    assert [table.hand(seat).scapegoat for seat in range(3)] == [None, BANKER, None]


def test_who_learns_what_in_an_interrogation():
    table = won("interrogation", judge="human").play(ask(EYEWITNESS), do.Testify("greed", NEPHEW))
    assert table.seen(ev.Testified) == [ev.Testified(EYEWITNESS, NEPHEW, "motive", "greed", NEPHEW)]
    assert table.who_saw(ev.ColoursSeen) == {0, 1, JUDGE}
    assert table.who_saw(ev.WitnessThreatened) == {1, JUDGE}


def test_an_opportunist_threatens_nobody():
    table = won("interrogation", CULPRIT_LOSES).play(ask(EYEWITNESS)).alone(2, ask(EYEWITNESS))
    assert pointed_at(table) == [NEPHEW, NEPHEW]


def test_a_human_judge_words_every_testimony_within_the_rules():
    table, everyone = Table(judge="human"), (WIDOW, NEPHEW, BANKER)
    lies = ("jealousy", "revenge", "blackmail", "ambition", "honour")
    for seat, witness, answers, pointing in [
        (0, HONEST, ("greed",), everyone),
        (0, LIAR, lies, everyone),
        (0, LIAR, ("honour",), everyone),
        (1, EYEWITNESS, ("greed",), (NEPHEW,)),
        (2, EYEWITNESS, ("greed",), (BANKER,)),
    ]:
        assert table.alone(seat, ask(witness)).match.to_act == (JUDGE,)
        (choice,) = table.match.legal(JUDGE).choices
        assert choice.fields == {"answer": answers, "points_at": pointing}
        table.play(choice[-1])
    assert table.colours(JUDGE) == ["red", "black", "black", "red", "red"]


def test_all_may_talk_to_a_witness_but_only_the_investigators_question_counts():
    table = Table(judge="human").play(do.StartCoup("interrogation"), DECLINE, DECLINE)
    table.match.say(2, "And where were you, doctor?")
    table.match.say(JUDGE, "The doctor polishes his glasses.")
    assert table.match.to_act == (0,)
    assert [event.seat for event in table.match.events(None)[-2:]] == [2, JUDGE]


@pytest.mark.parametrize(
    ("named", "colours"),
    [
        ((NEPHEW, "cord", "cellar"), ["red", "black", "black"]),
        ((WIDOW, "arsenic", "cellar"), ["black", "red", "black"]),
        ((BANKER, "cord", "library"), ["black", "black", "red"]),
        ((NEPHEW, "arsenic", "library"), ["red", "red", "red"]),
    ],
)
def test_a_hypothesis_buys_three_colours_for_two_actors_and_wins_nothing(named, colours):
    table = Table().play(do.Hypothesise(*named))
    assert (table.public.tokens, table.public.spent) == ((15, 20, 20), 5)
    assert (table.colours(0), table.colours(2)) == (colours, [])
    table.play(do.Share(2))
    assert [table.colours(seat) for seat in (0, 1, 2, None)] == [colours, [], colours, []]
    assert table.match.events(None)[:2] == (ev.HypothesisMade(0, *named), ev.HypothesisShared(0, 2))
    assert table.match.to_act == (1,)


def test_a_hypothesis_may_name_and_be_shown_to_an_actor_who_is_out_but_not_the_judge():
    table = Table(judge="human").play(WRONG, do.Hypothesise(WIDOW, "cord", "cellar"))
    assert list(table.match.legal(1)) == [do.Share(0), do.Share(2)]
    assert table.play(do.Share(0)).who_saw(ev.ColoursSeen) == {0, 1, JUDGE}
