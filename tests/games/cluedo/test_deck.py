from collections import Counter

import pytest

from deduction_core import BadOptions, Match, dumps, loads, story, to_plain
from deduction_core.games.cluedo import Options
from deduction_core.games.cluedo import events as ev
from tests.support import played


def small_deck(**changes):
    return {
        "suspects": [{"id": "fox", "features": ["sly"]}, {"id": "owl", "name": "The Owl"}],
        "vehicles": [{"id": "sled", "name": {"de": "Schlitten"}}, {"id": "raft"}],
        "cities": [{"id": "oslo"}, {"id": "riga"}, {"id": "bern"}],
        "detective_cards": [
            {"id": "ask", "kind": "suggestion", "count": 3},
            {"id": "sniff", "kind": "hot_lead", "feature": "sly"},
        ],
    } | changes


def test_the_standard_deck_has_the_rulebook_s_totals():
    index = Options().deck.index
    assert [len(cards) for cards in index.categories] == [6, 6, 9]
    assert Counter(index.detective[card].kind for card in index.pile) == {
        "suggestion": 10,
        "suggestion_or_travel": 9,
        "single_search": 4,
        "group_search_left": 2,
        "group_search_right": 2,
        "hot_lead": 6,
        "secret_tip_all": 3,
        "secret_tip_one": 3,
    }


@pytest.mark.parametrize("variant", ["standard", "one_against_all"])
@pytest.mark.parametrize("bot", ["random", "notepad"])
def test_a_deck_of_other_names_and_counts_plays_and_travels_in_the_log(bot, variant):
    for seed in range(10):
        match = played("cluedo", 3, seed, [bot], deck=small_deck(), variant=variant)
        assert loads(dumps(match), verify=True).setup == match.setup
        assert any(name in story(match)[-1].text for name in ("Schlitten", "raft"))


def test_with_no_discards_to_shuffle_the_last_round_begins():
    match = Match.start("cluedo", 3, 1, {"deck": small_deck()})
    wrong = next(a for a in match.legal(0).choices[-1] if a.suspect != match.state.solution[0])
    assert match.act(0, wrong)[-1] == ev.LastRoundBegan(1)


def test_changing_the_data_afterwards_does_not_change_the_match():
    deck = small_deck()
    match = Match.start("cluedo", 3, 1, {"deck": deck})
    before = to_plain(match.setup.options)
    deck["suspects"][0]["features"].append("red")
    assert to_plain(match.setup.options) == before


def detective(**card):
    return {"detective_cards": [{"id": "x", "kind": "suggestion", "count": 9} | card]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"suspects": []}, "suspects: 1 to 100 are needed, not 0"),
        ({"suspects": [{"id": "oslo"}]}, "the id 'oslo' is used twice"),
        ({"suspects": [{"id": ""}]}, "an id has 1 to 40 characters"),
        ({"suspects": [{"name": "X"}]}, r"deck.suspects\[0\]: missing field 'id'"),
        ({"suspects": [{"id": "x", "name": {"es": "X"}}]}, "unknown field 'es'.*en, de, fr"),
        ({"suspects": [{"id": "x", "name": {}}]}, "at least one of en, de, fr"),
        ({"suspects": [{"id": "x", "features": "sly"}]}, "features: expected a list"),
        ({"cities": [{"id": "oslo"}, {"id": "riga"}]}, "3 players need 3 cities"),
        (
            {"suspects": [{"id": "fox", "features": ["sly"]}], "vehicles": [{"id": "raft"}]},
            "need 6 identity",
        ),
        ({"weapons": []}, "unknown field 'weapons'"),
        (detective(count=3), "need 4 detective cards"),
        (detective(count=-1), "0 or more"),
        (detective(count=10**9), "at most 1000"),
        (detective(count=2.0), "count: expected a whole number"),
        (detective(kind="bribe"), "expected one of suggestion"),
        (detective(kind="hot_lead"), "needs a feature"),
        (detective(feature="sly"), "takes no feature"),
        (detective(kind="hot_lead", feature="shy"), "did you mean 'sly'"),
    ],
)
def test_a_broken_deck_is_refused_with_the_cause(changes, message):
    with pytest.raises(BadOptions, match=message):
        Match.start("cluedo", 3, 1, {"deck": small_deck(**changes)})


def test_two_cards_that_a_menu_could_not_tell_apart_are_refused():
    twins = [{"id": "sled", "name": {"en": "Sled", "fr": "Raft "}}, {"id": "raft"}]
    with pytest.raises(BadOptions, match="two cards are called 'raft'"):
        Match.start("cluedo", 3, options={"deck": small_deck(vehicles=twins)})


def test_a_card_with_a_blank_name_goes_by_its_id():
    deck = small_deck(vehicles=[{"id": "sled", "name": " "}])
    assert "by sled to" in story(Match.start("cluedo", 3, 1, {"deck": deck}))[0].text
