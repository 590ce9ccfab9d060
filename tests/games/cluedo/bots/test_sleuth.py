import os

import pytest

from deduction_core import Chance, Choice, Legal, Match, replace
from deduction_core.bots import play_out
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.bots.sleuth import bot as sleuth
from deduction_core.games.cluedo.bots.sleuth.bot import Sleuth
from tests.games.cluedo.sampling import deck_of
from tests.support import played

HAND = ("scarlet", "white", "balloon", "seaplane", "london", "dublin")
PLACES = ("berlin", "stockholm", "paris", "madrid", "lisbon", "rome", "athens")


def seen(holder, *cards):
    return [ev.CardSeen(1, holder, card) for card in cards]


ONLY_THE_CITY_IS_OPEN = [
    *seen(0, "peacock", "mustard", "airliner"),
    *seen(2, "green", "limousine", "automobile"),
]
ROME_OR_ATHENS = [
    *ONLY_THE_CITY_IS_OPEN,
    *seen(0, "berlin", "stockholm"),
    *seen(2, "paris", "madrid", "lisbon"),
]


def choice_of(events, phase, cards=(), *, legal=None, seed=0, **table):
    """What a sleuth in seat 1 of three does, holding HAND, after these events."""
    match = Match.start("cluedo", 3, 0)
    bot, view = Sleuth(match.setup, 1), match.view(1)
    for event in [ev.HandDealt(1, HAND, ()), *events]:
        bot.observe(event)
    table = replace(view.table, **{"phase": phase, "turn": 1, "waiting": (1,), **table})
    view = replace(view, table=table, hand=replace(view.hand, cards=HAND, detective_cards=cards))
    return bot.choose(view, legal or Legal(match.setup.rules.choices(view)), Chance.seeded(seed))


@pytest.mark.parametrize("seed", range(4))
def test_it_shows_again_what_the_asker_has_seen(seed):
    before = [ev.CardShown(1, 0, "white"), ev.CardShown(1, 2, "london")]
    table = {"turn": 2, "asked_for": ("white", "balloon", "london"), "seed": seed}
    assert choice_of(before, "refute", **table) == do.Show("london")
    assert choice_of(before[:1], "answer_lead", **table) == do.Show("white")
    handed = [ev.CardsHanded(1, 2, ("balloon",))]
    assert choice_of(handed, "refute", **table) == do.Show("balloon")
    tip = Legal([Choice(do.AnswerTip, cards=[("dublin",), ("london",)])])
    assert choice_of(before, "answer_tip", legal=tip, **table) == do.AnswerTip(("london",))


def test_it_shows_a_fellow_detective_something_new():
    before = [ev.CardShown(1, 2, "white"), ev.CardShown(1, 2, "london")]
    asked_for = ("white", "balloon", "london")
    assert choice_of(before, "refute", turn=2, fugitive=0, asked_for=asked_for).card == "balloon"


@pytest.mark.parametrize("seed", range(4))
def test_its_suggestion_can_only_be_refuted_with_what_is_open(seed):
    action = choice_of(ONLY_THE_CITY_IS_OPEN, "play", ("suggestion", "lead_male"), seed=seed)
    assert action.suspect in ("plum", *HAND)
    assert action.vehicle in ("train", *HAND)
    assert action.city in PLACES


def test_it_picks_the_card_and_the_target_that_tell_most():
    action = choice_of(ROME_OR_ATHENS, "play", ("tip_suspects", "tip_cities"))
    assert action == do.SecretTip("tip_cities", 0)
    action = choice_of(ROME_OR_ATHENS, "play", ("tip_red", "single_search"))
    assert action == do.SingleSearch("single_search", 0)


def test_it_accuses_when_certain():
    solved = [*ROME_OR_ATHENS, *seen(0, "rome")]
    assert choice_of(solved, "play", ("suggestion",) * 2) == do.Accuse("plum", "train", "athens")


def test_it_takes_a_risk_only_when_waiting_would_more_likely_lose():
    rivals_are_close = [ev.TurnBegan(1)] * 12
    hunch = [ev.CardPlayed(0, "suggestion"), ev.Suggested(0, "plum", "train", "rome")]
    likely = do.Accuse("plum", "train", "rome")
    assert choice_of([*ROME_OR_ATHENS, *hunch], "accuse_or_end") == do.EndTurn()
    late = [*ROME_OR_ATHENS, *rivals_are_close, *hunch]
    assert choice_of(late, "accuse_or_end") == likely
    assert choice_of(late, "accuse_or_end", eliminated=(0, 2)) == do.EndTurn()
    assert choice_of(late, "play", ("suggestion",) * 2).type == "suggest"
    assert choice_of(late, "accuse_or_end", fugitive=0, pile=9) == do.EndTurn()
    assert choice_of(late, "accuse_or_end", fugitive=0, pile=1) == likely
    assert choice_of([], "accuse_or_end", fugitive=0, pile=0).type == "accuse"
    assert choice_of([], "last_round").type == "accuse"


def test_it_draws_no_hunch_from_a_player_caught_bluffing():
    bluff = [ev.CardPlayed(0, "suggestion"), ev.Suggested(0, "peacock", "train", "rome")]
    late = [*ROME_OR_ATHENS, *[ev.TurnBegan(1)] * 12, *bluff]
    assert choice_of(late, "accuse_or_end") == do.EndTurn()


@pytest.mark.parametrize("players", [3, 4, 5])
def test_it_wins_most_games_against_notepads(players):
    wins = 0
    for game in range(30):
        bots = ["sleuth" if seat == game % players else "notepad" for seat in range(players)]
        wins += game % players in played(players=players, seed=game, bots=bots).winners
    assert wins > 15


@pytest.mark.parametrize("variant", ["standard", "one_against_all"])
@pytest.mark.parametrize("sizes", [(1, 1, 4), (6, 6, 9), (12, 9, 14)])
def test_sleuths_solve_any_deck(variant, sizes):
    match = played(players=3, bots=["sleuth"], variant=variant, deck=deck_of(*sizes))
    assert match.view(None).table.result.ending == "solved"


def test_it_plays_on_where_it_cannot_count(monkeypatch):
    monkeypatch.setattr(sleuth, "_MOST_MOVES", 2000)
    match = Match.start("cluedo", 5, 1, {"deck": deck_of(100, 100, 100), "reshuffles": 0})
    play_out(match, ["sleuth"])
    assert match.over


def test_it_plays_the_same_under_any_hash_seed(python):
    code = (
        "from deduction_core import Match; from deduction_core.bots import play_out\n"
        "for variant in 'standard', 'one_against_all':\n"
        "    match = Match.start('cluedo', 4, 'hash', {'variant': variant})\n"
        "    play_out(match, ['sleuth']); print(match.digest)"
    )
    assert len({python(code, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"}) == 1
