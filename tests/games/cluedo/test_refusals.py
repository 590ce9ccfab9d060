import pytest

from deduction_core import BadOptions, IllegalAction, Match
from deduction_core.games.cluedo import actions as do
from tests.games.cluedo.table import FILLER, WRONG, table


@pytest.mark.parametrize(
    ("holding", "action", "message"),
    [
        ("lead_air", do.HotLead("lead_male"), "hold no detective card 'lead_male'.*lead_air"),
        ("lead_air", do.GroupSearch("lead_air"), "cannot be played as 'group_search'.*hot_lead"),
        (
            "suggestion",
            do.Suggest("suggestion", "moriarty", "train", "rome"),
            "no suspect 'moriarty'.*scarlet",
        ),
        (FILLER, do.Accuse("plum", "rome", "train"), "no vehicle 'rome'.*balloon"),
        (FILLER, do.SingleSearch(FILLER, 0), "another player; target can be: 1, 2"),
        (FILLER, do.SingleSearch(FILLER, 7), "another player; target can be: 1, 2"),
        (FILLER, do.Show("scarlet"), "must play a detective card or accuse.*single_search, accuse"),
        ("suggestion_or_travel", do.Travel("suggestion_or_travel", "london"), "that city already"),
    ],
)
def test_a_refused_play_says_why_and_what_would_do(holding, action, message):
    with pytest.raises(IllegalAction, match=message):
        table(holding).act(0, action)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (do.Show("rome"), "do not hold 'rome'; card can be: green"),
        (do.Show("madrid"), "not among the cards asked for; card can be: green"),
        (do.Accuse(*WRONG), "must show one of the suggested cards"),
    ],
)
def test_a_refuter_cannot_cheat(action, message):
    match = table("suggestion")
    match.act(0, do.Suggest("suggestion", *WRONG))
    with pytest.raises(IllegalAction, match=message):
        match.act(2, action)


@pytest.mark.parametrize("cards", [(), ("white",), ("white", "peacock", "paris")])
def test_a_tip_gets_neither_less_nor_more_than_it_asks_for(cards):
    match = table("tip_suspects")
    match.act(0, do.SecretTip("tip_suspects", 1))
    with pytest.raises(IllegalAction, match=r"just what the tip asks for.*\['white', 'peacock'\]"):
        match.act(1, do.AnswerTip(cards))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reshuffles": -1}, "0 to 100"),
        ({"reshuffles": "2"}, "reshuffles: expected a whole number"),
        ({"reshufles": 1}, "did you mean 'reshuffles'"),
        ({"variant": "classic"}, "one of standard, one_against_all"),
        ({"names": ["A", "B"]}, "each of the 3 seats"),
        ({"names": "ABC"}, "expected a list"),
        ({"names": ["A", "B", "A "]}, "'A' is given twice"),
        ({"names": ["A", "B", " "]}, "1 to 40 characters"),
        ({"deck": "my.toml"}, "deck: expected a table"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(BadOptions, match=message):
        Match.start("cluedo", 3, 1, options)
