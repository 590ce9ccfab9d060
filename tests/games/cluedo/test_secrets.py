"""One test for each row of "Who learns what". Each names all that every viewer gets."""

from deduction_core import Match
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from tests.games.cluedo.table import FILLER, HANDS, SOLUTION, WRONG, against_all, table, witness


def beyond(seen, public):
    """Check what a spectator saw, and return what each seat saw on top of that."""
    assert seen.pop(None) == public
    assert all([event for event in events if event in public] == public for events in seen.values())
    return [[event for event in events if event not in public] for events in seen.values()]


def test_set_up():
    match = Match.start("cluedo", 3, 1)
    state = match.state
    seen = {viewer: list(match.events(viewer)) for viewer in (0, 1, 2, None)}
    dealt = [
        ev.HandDealt(s, hand.cards, hand.detective_cards[:1]) for s, hand in enumerate(state.hands)
    ]
    assert beyond(seen, [ev.TableSet((6, 6, 6), state.table.tiles, 36), ev.TurnBegan(0)]) == [
        [dealt[0], ev.CardDrawn(0, state.hands[0].detective_cards[1])],
        [dealt[1]],
        [dealt[2]],
    ]


def test_only_the_fugitive_knows_the_solution():
    match = Match.start("cluedo", 3, 1, {"variant": "one_against_all"})
    seen = witness(match, 0, do.ChooseSolution(*SOLUTION))
    assert {viewer: [event.type for event in events] for viewer, events in seen.items()} == {
        0: ["solution_seen", "table_set", "hand_dealt", "turn_began"],
        1: ["table_set", "hand_dealt", "turn_began", "card_drawn"],
        2: ["table_set", "hand_dealt", "turn_began"],
        None: ["table_set", "turn_began"],
    }
    assert [match.view(seat).hand.solution for seat in range(3)] == [SOLUTION, None, None]


def test_draw():
    match = table(pile=[FILLER, "tip_red"])
    match.act(0, do.SingleSearch(FILLER, 1))
    seen = witness(match, 0, do.EndTurn())
    assert beyond(seen, [ev.TurnEnded(0), ev.TurnBegan(1)]) == [
        [],
        [ev.CardDrawn(1, "tip_red")],
        [],
    ]


def test_suggestion():
    match = table("suggestion")
    public = [
        ev.CardPlayed(0, "suggestion"),
        ev.TileSwapped(0, "rome", "london", None),
        ev.Suggested(0, *WRONG),
        ev.Passed(1),
    ]
    assert beyond(witness(match, 0, do.Suggest("suggestion", *WRONG)), public) == [[], [], []]
    shown = ev.CardShown(2, 0, "green")
    assert beyond(witness(match, 2, do.Show("green")), [ev.Refuted(2)]) == [[shown], [], [shown]]


def test_single_search():
    seen = witness(table(), 0, do.SingleSearch(FILLER, 2))
    (found,), *rest = beyond(seen, [ev.CardPlayed(0, FILLER), ev.Searched(0, 2)])
    assert found.card in HANDS[2]
    assert rest == [[], []]


def test_group_search():
    seen = witness(table("group_search_right"), 0, do.GroupSearch("group_search_right"))
    own = beyond(seen, [ev.CardPlayed(0, "group_search_right"), ev.GroupSearched(0, "right")])
    assert [[(event.seat, event.holder) for event in events] for events in own] == [
        [(0, 2)],
        [(1, 0)],
        [(2, 1)],
    ]


def test_hot_lead():
    match = table("lead_air")
    public = [ev.CardPlayed(0, "lead_air"), ev.LeadFollowed(0, "air")]
    assert beyond(witness(match, 0, do.HotLead("lead_air")), public) == [[], [], []]
    seen, shown = witness(match, 1, do.Show("airliner")), ev.CardShown(1, 0, "airliner")
    assert beyond(seen, [ev.LeadAnswered(1), ev.Passed(2)]) == [[shown], [shown], []]


def test_secret_tip():
    match, read = table("tip_red"), ev.TipRead(2, "tip_red")
    seen = witness(match, 0, do.SecretTip("tip_red", 2))
    assert beyond(seen, [ev.TipPassed(0, 2)]) == [[ev.CardPlayed(0, "tip_red"), read], [], [read]]
    handed = ev.CardsHanded(2, 0, ("automobile",))
    seen = witness(match, 2, do.AnswerTip(("automobile",)))
    assert beyond(seen, [ev.TipAnswered(2)]) == [[handed], [], [handed]]


def test_the_fugitive_s_reward_is_face_up_even_if_it_is_a_secret_tip():
    match = against_all("suggestion", pile=[FILLER, "tip_red"])
    match.act(1, do.Suggest("suggestion", "scarlet", "train", "rome"))
    seen, shown = witness(match, 0, do.Show("scarlet")), ev.CardShown(0, 1, "scarlet")
    assert beyond(seen, [ev.Refuted(0), ev.RewardDiscarded("tip_red")]) == [[shown], [shown], []]


def test_wrong_accusation():
    seen = witness(table(), 0, do.Accuse(*WRONG))
    assert beyond(seen, [ev.Accused(0, *WRONG, correct=False), ev.TurnBegan(1)]) == [
        [ev.SolutionSeen(0, SOLUTION)],
        [ev.CardDrawn(1, FILLER)],
        [],
    ]


def test_at_the_end_everyone_sees_the_solution():
    seen = witness(table(), 0, do.Accuse(*SOLUTION))
    public = [ev.Accused(0, *SOLUTION, correct=True), ev.GameEnded("solved", (0,), 0, SOLUTION)]
    assert beyond(seen, public) == [[], [], []]
