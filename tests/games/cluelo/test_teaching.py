"""The words of a screen of play: "you", notices, the showdown, the case file and the desk."""

import random
from itertools import combinations

import pytest

from deduction_core import Match
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo.poker import DECK, category, strength
from deduction_core.games.cluelo.wording.showdown import best_five
from deduction_core.hosting import Presenter
from tests.games.cluelo.table import (
    CHECK,
    EYEWITNESS,
    LIAR,
    NEPHEW,
    TRUTH,
    WIDOW,
    WRONG,
    Table,
    random_moves,
)


def screen(match, seat, lang="en"):
    return Presenter(match, seat, lang).screen()


def notices(match, seat):
    return [line.text for line in screen(match, seat).lines if line.notice]


def texts(panels):
    return {panel.title: [piece.text for piece in panel.pieces] for panel in panels}


def test_a_showdown_tells_hands_of_one_kind_apart():
    cards = ("6d 8c Th Tc Jd Kh Qs", "6h 7h 9c Kc 3d 9d 2s", "6c 7d 9h 9s Kd 4c 3h")
    match = Table(cards=cards).coup().repeat(CHECK, "bet").match
    assert notices(match, 0)[-1].startswith(
        "The showdown, best hand first: (1) You, a pair: 10♥ 10♣ K♥ Q♠ J♦. "
        "(2) Lucien Louvet, a pair: 9♣ 9♦ K♣ 7♥ 6♥, lower because 10♥ beats 9♣. "
        "(3) Gustave Perrault, a pair: 9♥ 9♠ K♦ 7♦ 6♣, equal, but later in the order of joining. "
        "You take 2 tokens as the Investigator"
    )
    assert "makes you the Opportunist" in notices(match, 2)[-1]


def test_the_five_cards_shown_are_the_best_and_their_order_decides():
    chance, high = random.Random(1), "23456789TJQKA".index
    fives = []
    for _ in range(400):
        seven = tuple(chance.sample(DECK, 7))
        fives.append(five := best_five(seven))
        assert len(set(five) & set(seven)) == 5
        assert strength(five) == max(map(strength, combinations(seven, 5)))
    by_cards = sorted(
        fives, key=lambda five: (category(strength(five)), [high(c[0]) for c in five])
    )
    by_worth = sorted(fives, key=lambda five: (category(strength(five)), strength(five)))
    assert by_cards == by_worth
    assert best_five(("As", "2d", "3c", "4h", "5s", "Kd", "Kc")) == ("5s", "4h", "3c", "2d", "As")


def test_a_colour_names_its_question_and_is_a_notice_only_for_its_finders():
    match = Table(judge="human").alone(0, do.Inspect("arsenic")).match
    colour = "The card, for you alone. The arsenic: red, this is the weapon."
    assert notices(match, 0)[-1] == colour
    assert not [text for seat in (1, 3, None) for text in notices(match, seat) if "card" in text]


def test_each_role_is_briefed():
    match = Table(judge="human").match
    innocent, culprit, judge = (" ".join(screen(match, seat).briefing) for seat in (0, 1, 3))
    assert all(word in innocent for word in ("Célestine Louvet", "innocent", "lie", "points"))
    assert all(word in culprit for word in ("are the culprit", "clean", "eyewitness", "scapegoat"))
    assert judge.count("You are the Judge") == 1


def test_the_rules_are_those_of_the_table_and_their_example_hands_are_right():
    match = Match.start("cluelo", 3, 0, {"liar_percent": 40, "later_bet_cap": 0})
    rules = {chapter.title: chapter.paragraphs for chapter in screen(match, 0).rules}
    assert "40%" in rules["The Witnesses"][0]
    assert rules["The Coup"][2].endswith("The later rounds have no cap.")
    words = match.setup.wording()
    ids = {words.card(card): card for card in DECK}
    hands = [line.split(": ") for line in rules["Poker hands, best first"][:9]]
    worths = [strength(map(ids.get, cards.split())) for _, cards in hands]
    assert worths == sorted(worths, reverse=True)
    assert [name.lower() for name, _ in hands] == [
        words.phrase(f"category.{category(w)}") for w in worths
    ]


def test_the_pass_that_brings_the_commissioner_is_warned_of():
    def help_on_passing(match):
        return next(c.help for c in screen(match, match.to_act[0]).choices if c.type == "pass")

    table = Table().play(do.Pass())
    assert help_on_passing(table.match).startswith("It costs nothing")
    assert help_on_passing(table.play(do.Pass()).match).startswith("If you pass now")
    assert texts(screen(table.match, None).panels)["Table"][-1].endswith("commissioner comes: 1")
    assert "take the depositions" in notices(table.play(do.Pass()).match, 0)[-1]


def test_being_out_and_the_end():
    table = Table().play(WRONG)
    assert "You are out" in notices(table.match, 0)[-1]
    match = Table().play(do.Accuse(*TRUTH)).match
    assert notices(match, 0)[-1].startswith(
        "The accusation has exposed the culprit: a win for you. "
        "The culprit was Lucien Louvet, with the arsenic"
    )
    (truth,) = (panel for panel in screen(match, 0).panels if panel.title == "The truth")
    assert truth.pieces[0].caption == "Culprit"


def test_the_judge_sees_what_was_said_and_is_not_asked_to_choose_the_only_answer():
    table = Table(judge="human").alone(0, do.Interrogate(EYEWITNESS, WIDOW, "room"))
    assert "all is fixed: the answer is the cellar" in screen(table.match, 3).prompt
    assert "choose" not in screen(table.match, 3).prompt.lower()
    table.play(do.Testify("cellar", NEPHEW)).alone(0, do.Interrogate(LIAR, WIDOW, "room"))
    desk = screen(table.match, 3)
    assert "lies. Choose a false answer" in desk.prompt
    assert texts(desk.panels)["Baptiste Morel, the eyewitness, has said"] == [
        "The room on the paper of Célestine Louvet: the cellar. Pointed at Lucien Louvet."
    ]
    assert not [title for title in texts(screen(table.match, 0).panels) if "has said" in title]


def test_the_case_file_has_all_testimony_and_only_the_readers_colours():
    table = Table().alone(0, do.Interrogate(EYEWITNESS, WIDOW, "room"))
    table.alone(0, do.Inspect("revolver")).alone(0, do.Search("cellar"))
    own, other = (Presenter(table.match, seat).pad() for seat in (0, 2))
    said = "The room on the paper of Célestine Louvet: the cellar{}. Pointed at Lucien Louvet."
    assert texts(own.case_file)["Baptiste Morel"] == [said.format(" (red, the answer is true)")]
    assert texts(other.case_file) == {"Baptiste Morel": [said.format("")]}
    marks = {
        row.id: row.known for part in own.sections for row in part.rows if row.known != (None,)
    }
    # The black cellar is not ruled out, since it may have been cleaned.
    assert marks == {WIDOW: (False,), "revolver": (False,)}


def test_only_poker_cards_look_like_playing_cards():
    pieces = [each for panel in screen(Table().match, 0).panels for each in panel.pieces]
    assert [each.card for each in pieces if each.look == "playing_card"] == ["2c", "2d", "2h"]


@pytest.mark.parametrize(("lang", "seat"), [("en", 0), ("de", 3), ("fr", None)])
def test_a_screen_that_followed_the_game_is_the_same_as_a_fresh_one(lang, seat):
    match = Match.start("cluelo", 3, 1, {"judge": "human", "max_rounds": 3})
    following = Presenter(match, seat, lang)
    for _ in random_moves(match, 1):
        assert following.screen() == screen(match, seat, lang)
