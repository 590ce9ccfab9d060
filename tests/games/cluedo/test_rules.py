from collections import Counter

import pytest

from deduction_core import IllegalAction, Match
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from tests.games.cluedo.table import (
    FILLER,
    HANDS,
    SOLUTION,
    WRONG,
    against_all,
    idle,
    offered,
    table,
    witness,
)

HERE_OR_TRAVEL = "suggestion_or_travel"


class TestSetUp:
    @pytest.mark.parametrize(
        ("players", "sizes"), [(3, (6, 6, 6)), (4, (4, 5, 5, 4)), (5, (3, 4, 4, 4, 3))]
    )
    def test_the_deal_starts_left_of_the_dealer(self, players, sizes):
        match = Match.start("cluedo", players, 1)
        assert match.view(None).table.hand_sizes == sizes
        assert tuple(len(match.view(seat).hand.cards) for seat in range(players)) == sizes

    def test_any_card_of_each_category_can_be_the_solution(self):
        matches = [Match.start("cluedo", 3, seed) for seed in range(120)]
        found = [set(cards) for cards in zip(*(m.state.solution for m in matches), strict=True)]
        assert found == [set(cards) for cards in matches[0].setup.options.deck.index.categories]

    def test_each_gets_a_detective_card_and_the_dealer_draws_first(self):
        match = Match.start("cluedo", 4, 1)
        assert [len(match.view(seat).hand.detective_cards) for seat in range(4)] == [2, 1, 1, 1]
        assert match.to_act == (0,)
        assert match.view(None).table.pile == 39 - 5

    def test_each_gets_a_random_tile_of_their_own(self):
        tiles = [Match.start("cluedo", 5, seed).view(None).table.tiles for seed in range(60)]
        assert all(len(set(dealt)) == 5 for dealt in tiles)
        assert len({dealt[0] for dealt in tiles}) == 9


class TestTurn:
    def test_play_either_card_or_accuse_but_never_pass(self):
        match = table("lead_air")
        assert offered(match) == ["hot_lead", "single_search", "accuse"]
        with pytest.raises(IllegalAction, match="no passing"):
            match.act(0, do.EndTurn())

    def test_two_equal_cards_are_one_choice(self):
        assert offered(table(FILLER)) == ["single_search", "accuse"]

    @pytest.mark.parametrize(
        ("action", "kept"),
        [
            (do.SingleSearch(FILLER, 1), "group_search_left"),
            (do.GroupSearch("group_search_left"), FILLER),
        ],
    )
    def test_the_other_card_stays_in_hand(self, action, kept):
        match = table("group_search_left")
        match.act(0, action)
        assert match.view(0).hand.detective_cards == (kept,)

    def test_after_the_card_comes_accusing_or_the_next_seat_s_draw(self):
        match = table(pile=[FILLER, "lead_air"])
        match.act(0, do.SingleSearch(FILLER, 1))
        assert offered(match) == ["end_turn", "accuse"]
        match.act(0, do.EndTurn())
        assert match.to_act == (1,)
        assert match.view(1).hand.detective_cards == (FILLER, "lead_air")


class TestSuggestion:
    @pytest.mark.parametrize(
        ("city", "tiles"),
        [
            ("london", ("london", "paris", "athens")),
            ("rome", ("rome", "paris", "athens")),
            ("athens", ("athens", "paris", "london")),
        ],
    )
    def test_naming_a_city_takes_its_tile(self, city, tiles):
        match = table("suggestion")
        match.act(0, do.Suggest("suggestion", "plum", "train", city))
        assert match.view(None).table.tiles == tiles

    def test_an_eliminated_player_s_tile_can_be_taken(self):
        match = table(pile=[FILLER, "suggestion"])
        match.act(0, do.Accuse(*WRONG))
        match.act(1, do.Suggest("suggestion", "plum", "train", "london"))
        assert match.view(None).table.tiles == ("paris", "london", "athens")

    def test_all_three_may_be_one_s_own_cards(self):
        match = table("suggestion")
        seen = match.act(0, do.Suggest("suggestion", "scarlet", "balloon", "london"))
        assert seen[-2:] == (ev.Passed(1), ev.Passed(2))
        assert (match.to_act, offered(match)) == ((0,), ["end_turn", "accuse"])

    def test_the_second_version_names_only_the_own_city(self):
        match = table(HERE_OR_TRAVEL)
        with pytest.raises(IllegalAction, match=r"city in front of you.*london"):
            match.act(0, do.Suggest(HERE_OR_TRAVEL, "plum", "train", "rome"))
        assert ev.Suggested(0, "plum", "train", "london") in match.act(
            0, do.Suggest(HERE_OR_TRAVEL, "plum", "train", "london")
        )

    def test_travelling_swaps_tiles_and_ends_the_turn_at_once(self):
        match = table(HERE_OR_TRAVEL)
        assert do.Travel(HERE_OR_TRAVEL, "london") not in match.legal(0)
        match.act(0, do.Travel(HERE_OR_TRAVEL, "paris"))
        assert match.view(None).table.tiles == ("paris", "london", "athens")
        assert match.to_act == (1,)

    def test_only_the_first_holder_refutes_with_a_card_of_their_choice(self):
        match = table("suggestion")
        match.act(0, do.Suggest("suggestion", "white", "seaplane", "athens"))
        assert list(match.legal(1)) == [do.Show("white"), do.Show("seaplane")]
        match.act(1, do.Show("seaplane"))
        assert (match.to_act, offered(match)) == ((0,), ["end_turn", "accuse"])

    def test_those_without_a_card_pass_and_a_holder_of_one_is_still_asked(self):
        match = table("suggestion")
        assert match.act(0, do.Suggest("suggestion", *WRONG))[-1] == ev.Passed(1)
        assert (match.to_act, list(match.legal(2))) == ((2,), [do.Show("green")])

    def test_refuting_goes_left_round_the_table(self):
        match = table(pile=[FILLER, "suggestion"])
        idle(match)
        seen = match.act(1, do.Suggest("suggestion", "scarlet", "train", "rome"))
        assert (seen[-1], match.to_act) == (ev.Passed(2), (0,))


class TestSearch:
    def test_a_single_search_can_turn_up_any_card_of_the_target(self):
        found = Counter(
            table(seed=seed).act(0, do.SingleSearch(FILLER, 2))[-1].card for seed in range(300)
        )
        assert set(found) == set(HANDS[2])
        assert min(found.values()) > 30

    @pytest.mark.parametrize(("side", "neighbours"), [("left", [1, 2, 0]), ("right", [2, 0, 1])])
    def test_in_a_group_search_all_look_even_the_eliminated(self, side, neighbours):
        match = table(pile=[FILLER, f"group_search_{side}"])
        match.act(0, do.Accuse(*WRONG))
        seen = witness(match, 1, do.GroupSearch(f"group_search_{side}"))
        for seat, neighbour in enumerate(neighbours):
            assert (seen[seat][-1].seat, seen[seat][-1].holder) == (seat, neighbour)
            assert seen[seat][-1].card in HANDS[neighbour]


class TestHotLead:
    def test_every_other_player_shows_a_card_of_their_choice_in_turn(self):
        match = table("lead_blue")
        match.act(0, do.HotLead("lead_blue"))
        assert (match.to_act, list(match.legal(1))) == ((1,), [do.Show("seaplane")])
        match.act(1, do.Show("seaplane"))
        assert (match.to_act, list(match.legal(2))) == ((2,), [do.Show("limousine")])
        match.act(2, do.Show("limousine"))
        assert offered(match) == ["end_turn", "accuse"]

    @pytest.mark.parametrize(
        ("feature", "asked", "cards"),
        [
            ("female", 1, ["white", "peacock"]),
            ("male", 2, ["green"]),
            ("air", 1, ["seaplane", "airliner"]),
            ("south", 1, ["paris"]),
            ("west", 1, ["paris"]),
        ],
    )
    def test_each_lead_asks_for_its_feature(self, feature, asked, cards):
        match = table(f"lead_{feature}")
        match.act(0, do.HotLead(f"lead_{feature}"))
        assert [action.card for action in match.legal(asked)] == cards


class TestSecretTip:
    @pytest.mark.parametrize(
        ("tip", "target", "answers"),
        [
            ("tip_suspects", 1, [("white", "peacock")]),
            ("tip_vehicles", 2, [("limousine", "automobile")]),
            ("tip_cities", 2, [("madrid", "lisbon", "athens")]),
            ("tip_female", 1, [("white",), ("peacock",)]),
            ("tip_red", 2, [("automobile",)]),
            ("tip_north", 1, [("stockholm",)]),
            ("tip_north", 2, [()]),
        ],
    )
    def test_the_target_is_always_asked_for_all_one_or_none(self, tip, target, answers):
        match = table(tip)
        match.act(0, do.SecretTip(tip, target))
        assert [action.cards for action in match.legal(target)] == answers
        match.act(target, do.AnswerTip(answers[0]))
        assert tuple(item.card for item in match.view(0).hand.seen) == answers[0]
        assert offered(match) == ["end_turn", "accuse"]


class TestAccusing:
    def test_a_right_accusation_wins_even_before_a_card_is_played(self):
        match = table()
        assert match.act(0, do.Accuse(*SOLUTION))[-1] == ev.GameEnded("solved", (0,), 0, SOLUTION)
        assert (match.over, match.winners, match.to_act) == (True, (0,), ())

    def test_one_may_accuse_after_a_refuted_suggestion(self):
        match = table("suggestion")
        match.act(0, do.Suggest("suggestion", *WRONG))
        match.act(2, do.Show("green"))
        match.act(0, do.Accuse(*SOLUTION))
        assert match.winners == (0,)

    def test_any_three_cards_may_be_named_but_only_on_one_s_own_turn(self):
        match = table()
        assert len(match.legal(0).choices[-1]) == 6 * 6 * 9
        with pytest.raises(IllegalAction, match="not the turn of seat 1"):
            match.act(1, do.Accuse(*SOLUTION))

    @pytest.mark.parametrize(
        "named",
        [("green", "train", "rome"), ("plum", "balloon", "rome"), ("plum", "train", "paris")],
    )
    def test_a_wrong_accuser_takes_no_more_turns(self, named):
        match = table()
        match.act(0, do.Accuse(*named))
        turns = []
        for _ in range(4):
            turns += match.to_act
            idle(match)
        assert turns == [1, 2, 1, 2]
        with pytest.raises(IllegalAction, match="your one accusation"):
            match.act(0, do.Accuse(*SOLUTION))

    @pytest.mark.parametrize(
        "action",
        [
            do.Suggest("suggestion", "mustard", "train", "rome"),
            do.HotLead("lead_air"),
            do.SecretTip("tip_red", 0),
        ],
    )
    def test_a_wrong_accuser_still_answers(self, action):
        match = table(pile=[FILLER, action.card])
        match.act(0, do.Accuse(*WRONG))
        match.act(1, action)
        assert match.to_act == (0,)
        assert "accuse" not in offered(match)

    def test_the_last_player_left_must_still_accuse_rightly(self):
        match = table()
        match.act(0, do.Accuse(*WRONG))
        match.act(1, do.Accuse(*WRONG))
        idle(match, 2)
        assert match.to_act == (2,)
        assert match.act(2, do.Accuse(*WRONG))[-1] == ev.GameEnded("all_wrong", (), None, SOLUTION)


class TestEmptyPile:
    def test_the_discards_become_the_pile_twice_and_then_the_last_round_comes(self):
        match = Match.start("cluedo", 4, 1)
        idle(match, 3 * 35)
        turning_points = (ev.Reshuffled, ev.LastRoundBegan)
        assert [event for event in match.events(None) if isinstance(event, turning_points)] == [
            ev.Reshuffled(35),
            ev.Reshuffled(35),
            ev.LastRoundBegan(1),
        ]

    def test_the_cards_of_an_eliminated_player_stay_out_of_the_new_pile(self):
        match = table(pile=["lead_air"])
        assert ev.Reshuffled(39 - 4) in match.act(0, do.Accuse(*WRONG))
        assert "lead_air" not in match.state.pile

    def test_the_last_round_goes_left_from_who_could_not_draw(self):
        match = table(pile=[FILLER] * 2, reshuffles=0)
        match.act(0, do.Accuse(*WRONG))
        idle(match)
        assert (match.to_act, offered(match)) == ((2,), ["decline", "accuse"])
        match.act(2, do.Accuse(*WRONG))
        assert match.act(1, do.Decline())[-1] == ev.GameEnded("unsolved", (), None, SOLUTION)

    def test_the_last_round_can_be_won(self):
        match = table(pile=[FILLER], reshuffles=0)
        idle(match)
        match.act(1, do.Decline())
        match.act(2, do.Accuse(*SOLUTION))
        assert match.winners == (2,)


class TestOneAgainstAll:
    def test_the_fugitive_chooses_and_gets_cards_and_a_tile_but_no_detective_card(self):
        match = Match.start("cluedo", 4, 1, {"variant": "one_against_all"})
        assert (match.to_act, len(match.legal(0))) == ((0,), 6 * 6 * 9)
        match.act(0, do.ChooseSolution(*SOLUTION))
        view = match.view(0)
        assert match.state.solution == SOLUTION
        assert (len(view.hand.cards), view.hand.detective_cards, len(view.table.tiles)) == (
            4,
            (),
            4,
        )
        assert (match.to_act, view.table.pile) == ((1,), 39 - 4)

    def test_the_fugitive_has_no_turn(self):
        match = against_all()
        idle(match, 2)
        assert match.to_act == (1,)

    def test_the_fugitive_refutes_only_if_nobody_else_can(self):
        match = against_all(pile=[FILLER, "suggestion", FILLER])
        idle(match)
        match.act(2, do.Suggest("suggestion", "scarlet", "seaplane", "rome"))
        assert match.to_act == (1,)
        match.act(1, do.Show("seaplane"))
        assert (match.to_act, match.view(None).table.pile) == ((2,), 1)

    def test_each_refutation_by_the_fugitive_costs_the_pile_a_card(self):
        match = against_all("suggestion", pile=[FILLER, "tip_red", "lead_air"])
        match.act(1, do.Suggest("suggestion", "scarlet", "train", "rome"))
        assert match.act(0, do.Show("scarlet"))[-1] == ev.RewardDiscarded("tip_red")
        assert (match.state.pile, match.view(None).table.pile) == (("lead_air",), 1)

    def test_there_is_no_reward_from_an_empty_pile(self):
        match = against_all("suggestion", pile=[FILLER])
        match.act(1, do.Suggest("suggestion", "scarlet", "train", "rome"))
        assert match.act(0, do.Show("scarlet"))[-1] == ev.CardShown(0, 1, "scarlet")

    def test_the_fugitive_answers_a_hot_lead_in_its_place_and_for_no_reward(self):
        match = against_all(pile=[FILLER, "lead_air", FILLER])
        idle(match)
        match.act(2, do.HotLead("lead_air"))
        match.act(0, do.Show("balloon"))
        assert (match.to_act, match.view(None).table.pile) == ((1,), 1)

    def test_the_turn_in_which_the_pile_runs_out_is_finished_and_then_the_fugitive_wins(self):
        match = against_all(pile=[FILLER])
        match.act(1, do.SingleSearch(FILLER, 0))
        caught = match.fork()
        assert match.act(1, do.EndTurn())[-1] == ev.GameEnded("escaped", (0,), None, SOLUTION)
        assert caught.act(1, do.Accuse(*SOLUTION))[-1] == ev.GameEnded(
            "solved", (1, 2), 1, SOLUTION
        )

    def test_an_eliminated_detective_does_not_share_the_win(self):
        match = against_all()
        match.act(1, do.Accuse(*WRONG))
        match.act(2, do.Accuse(*SOLUTION))
        assert match.winners == (2,)

    def test_the_fugitive_wins_at_once_when_all_are_eliminated(self):
        match = against_all()
        match.act(1, do.Accuse(*WRONG))
        assert match.act(2, do.Accuse(*WRONG))[-1] == ev.GameEnded(
            "all_wrong", (0,), None, SOLUTION
        )
