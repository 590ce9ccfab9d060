import copy
import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

from deduction_core import (
    BadLog,
    BadOptions,
    Delivery,
    IllegalAction,
    MalformedAction,
    Match,
    PluginError,
    Said,
    StaleStep,
    UnknownGame,
    UnknownSeat,
    dumps,
    loads,
    to_plain,
)
from deduction_core.bots import play_out
from deduction_core.games.cluedo import actions as do
from tests.games.cluedo.table import table
from tests.support import played
from tests.toy import DIE, Die, Ended, Guess, Guessed, Rolled


def first_moves(match, count=10**6):
    while not match.over and count:
        match.act(match.to_act[0], match.legal(match.to_act[0])[0])
        count -= 1
    return match


class TestStart:
    def test_a_number_is_its_decimal_string(self):
        assert Match.start("cluedo", 4, 42).digest == Match.start("cluedo", 4, "42").digest

    def test_without_a_seed_one_of_128_bits_is_drawn(self):
        seeds = {Match.start(DIE).seed for _ in range(3)}
        assert [len(bytes.fromhex(seed)) for seed in seeds] == [16] * 3

    def test_players_default_to_four_or_the_nearest(self):
        assert (Match.start("cluedo").setup.players, Match.start(DIE).setup.players) == (4, 2)

    def test_options_may_be_given_as_their_class(self):
        options = Match.start("cluedo", options={"reshuffles": 0}).setup.options
        assert Match.start("cluedo", options=options).setup.options == options
        with pytest.raises(BadOptions, match="reshuffles: expected a whole number"):
            Match.start("cluedo", options=attrs.evolve(options, reshuffles=True))

    @pytest.mark.parametrize(
        ("arguments", "error", "message"),
        [
            (["clue"], UnknownGame, "did you mean 'clue[dl]o'.*cluedo, cluelo"),
            ([None], UnknownGame, "unknown game None"),
            (["cluedo", 6], BadOptions, "3 to 5 players, not 6"),
            (["cluedo", 4.0], BadOptions, "not 4.0"),
            (["cluedo", 10**5000], BadOptions, "not a huge number"),
            (["cluedo", 4, 1.5], BadOptions, "a seed is"),
            (["cluedo", 4, True], BadOptions, "a seed is"),
            (["cluedo", 4, "\ud800"], BadOptions, "lone surrogates"),
            (["cluedo", 4, 1, []], BadOptions, "expected a table"),
        ],
        ids=lambda value: "" if isinstance(value, list) else None,
    )
    def test_bad_settings(self, arguments, error, message):
        with pytest.raises(error, match=message):
            Match.start(*arguments)

    def test_a_match_is_not_made_by_calling_its_class(self):
        with pytest.raises(BadOptions, match=r"Match\.start"):
            Match("cluedo", 4)

    def test_supposed_events_must_lead_to_a_decision(self):
        setup = Match.start(DIE).setup
        assert Match.suppose(setup, [Rolled(3)]).events(0) == ()
        with pytest.raises(BadOptions, match="lead up to a decision"):
            Match.suppose(setup, [])

    def test_a_game_that_gets_stuck_is_reported(self):
        class Stuck(Die):
            def advance(self, state, chance):
                return []

        with pytest.raises(PluginError, match="stuck"):
            Match.start(Stuck())


class TestAct:
    def test_plain_data_is_as_good_as_a_typed_action(self):
        typed, plain = Match.start(DIE, seed=1), Match.start(DIE, seed=1)
        assert typed.act(0, Guess(3)) == plain.act(0, {"type": "guess", "number": 3})
        assert typed.digest == plain.digest

    def test_several_seats_may_be_awaited_and_act_in_any_order(self):
        match = Match.start(DIE, seed=1)
        assert match.to_act == (0, 1)
        assert match.act(1, Guess(2)) == (Guessed(1, 2),)
        assert (match.to_act, len(match.legal(1)), len(match.legal(None))) == ((0,), 0, 0)
        assert match.act(0, Guess(2)) == (Guessed(0, 2), Ended(()))
        assert (match.over, match.winners, match.step) == (True, (), 2)

    def test_an_event_without_an_audience_reaches_nobody(self):
        match = Match.start(DIE)
        assert match.records()[1]["events"][0]["audience"] == []
        assert match.events(0) == match.events(None) == ()

    @pytest.mark.parametrize(
        ("seat", "action", "error", "message"),
        [
            (0, Guess(7), IllegalAction, "number 7 here; number can be: 1, 2, 3, 4, 5, 6"),
            (0, Guess(True), MalformedAction, "guess.number: expected a whole number, got True"),
            (0, Guess(1.0), MalformedAction, "expected a whole number, got 1.0"),
            (0, Guess([1]), MalformedAction, "expected a whole number"),
            (0, {"type": "guess", "number": "1"}, MalformedAction, "got '1'"),
            (0, {"type": "guess"}, MalformedAction, "missing field 'number'"),
            (
                0,
                {"type": "guess", "number": 1, "x": 1},
                MalformedAction,
                "unknown field 'x'.*number",
            ),
            (0, {"type": "gues"}, MalformedAction, "did you mean 'guess'"),
            (0, {"type": []}, MalformedAction, "unknown action type"),
            (0, {"number": 1}, MalformedAction, '"type" is one of guess'),
            (0, "guess", MalformedAction, '"type" is one of guess'),
            (0, None, MalformedAction, "got None"),
            (0, do.EndTurn(), MalformedAction, "EndTurn is not an action of die"),
            (1, Guess(1), IllegalAction, "not the turn of seat 1: the table waits for seat 0"),
            *(
                (seat, Guess(1), UnknownSeat, "seats are 0 to 1")
                for seat in (2, -1, False, 0.0, "0", None)
            ),
        ],
    )
    def test_a_refusal_names_the_cause_and_changes_nothing(self, seat, action, error, message):
        match = Match.start(DIE, seed=1)
        match.act(1, Guess(1))
        before = match.records()
        with pytest.raises(error, match=message):
            match.act(seat, action)
        assert match.records() == before

    def test_a_type_that_is_not_on_offer_is_refused_with_those_that_are(self):
        class Silent(type(table().setup.rules)):
            def objection(self, view, action):
                return None

        with pytest.raises(IllegalAction, match=r"'decline' is not possible now.*accuse"):
            Match.start(Silent()).act(0, do.Decline())

    def test_nothing_is_accepted_after_the_end(self):
        match = first_moves(Match.start(DIE))
        for attempt in (lambda: match.act(0, Guess(1)), lambda: match.say(0, "again?")):
            with pytest.raises(IllegalAction, match="the game is over"):
                attempt()

    def test_a_step_is_stale_only_if_a_newer_decision_has_opened(self):
        together = Match.start(DIE)
        together.act(0, Guess(1), step=0)
        with pytest.raises(StaleStep):
            together.act(0, Guess(1), step=0)
        for match in (together, loads(dumps(together), rules=DIE)):
            match.act(1, Guess(1), step=0)
            assert match.over

    def test_a_second_tap_does_not_answer_the_next_question(self):
        match = table()
        match.act(0, do.SingleSearch("single_search", 1), step=0)
        with pytest.raises(StaleStep, match="chosen at step 0"):
            match.act(0, do.EndTurn(), step=0)

    def test_changing_an_input_or_a_result_never_changes_the_match(self):
        match = table("tip_suspects")
        match.act(0, do.SecretTip("tip_suspects", 1))
        cards = ["white", "peacock"]
        handed = match.act(1, do.AnswerTip(cards))[-1]
        cards.clear()
        assert handed.cards == ("white", "peacock")
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            match.view(0).table.pile = 0
        with pytest.raises(TypeError):
            match.legal(0).choices[-1].fields["city"] = ()
        real = played()
        before = dumps(real)
        for record in real.records():
            record.get("events", record.get("options")).clear()
        assert dumps(real) == before


class TestTalk:
    def test_talk_is_public_and_changes_neither_the_step_nor_a_deal(self):
        quiet, chatty = Match.start("cluedo", 3, 1), Match.start("cluedo", 3, 1)
        while not quiet.over:
            assert chatty.say(2, "hm") == (Said(2, "hm"),)
            assert first_moves(chatty, 1).state == first_moves(quiet, 1).state
        assert chatty.step == quiet.step == chatty.events(None).count(Said(2, "hm"))

    @pytest.mark.parametrize("text", ["", "x" * 2001, "\ud800", b"hi", None])
    def test_bad_talk_is_refused(self, text):
        match = Match.start(DIE)
        match.say(0, "é" * 2000)
        with pytest.raises(IllegalAction, match="a remark"):
            match.say(0, text)
        assert len(match.events(1)) == 1


class TestReading:
    def test_polling_from_any_number_gives_the_same_as_one_reading(self):
        match, polled = Match.start("cluedo", 4, 1), []
        while not match.over:
            first_moves(match, 1 + match.step % 3)
            polled += match.deliveries(2, len(polled))
            assert match.events(2, len(polled) // 2) == tuple(
                d.event for d in polled[len(polled) // 2 :]
            )
        assert tuple(polled) == loads(dumps(match)).deliveries(2)
        assert [delivery.n for delivery in polled] == list(range(len(polled)))
        assert polled[-1] == Delivery(len(polled) - 1, match.step, match.view(2).table.result)
        assert match.events(2, 10**9) == ()

    def test_records_since_continue_the_earlier_ones(self):
        match = Match.start("cluedo", 4, 1)
        stored = []
        while not match.over:
            stored += first_moves(match, 2).records(len(stored))
        assert stored == first_moves(Match.start("cluedo", 4, 1)).records()
        assert (stored[-1]["link"], match.records(10**9)) == (match.digest, [])

    @pytest.mark.parametrize("count", [-1, 1.0, "1", None, True])
    def test_a_bad_count_is_refused(self, count):
        match = played()
        for read in (match.records, match.at, match.seen_by(0).at, lambda n: match.events(0, n)):
            with pytest.raises(BadOptions, match="whole number from 0"):
                read(count)

    @pytest.mark.parametrize("seat", [4, -1, True, "0"])
    def test_an_unknown_seat_sees_nothing(self, seat):
        match = Match.start("cluedo", 4)
        for read in (match.view, match.legal, match.events, match.seen_by):
            with pytest.raises(UnknownSeat):
                read(seat)

    def test_nothing_made_for_a_seat_holds_the_seed_or_the_digest(self):
        match = played(seed="a-most-secret-seed")
        made = [
            match,
            match.setup,
            match.view(1),
            to_plain(match.view(1)),
            match.seen_by(1).records(),
        ]
        for secret in (match.seed, match.digest):
            assert secret not in repr(made)
            assert secret.encode() not in pickle.dumps(match.seen_by(1))


class TestCopies:
    def test_a_fork_and_its_original_go_their_own_ways(self):
        match = first_moves(Match.start("cluedo", 4, 1), 9)
        fork, before = match.fork(), (match.digest, match.events(1))
        play_out(fork)
        assert (match.digest, match.events(1)) == before
        assert first_moves(match).digest == first_moves(Match.start("cluedo", 4, 1)).digest

    def test_at_keeps_the_talk_up_to_the_next_action_and_can_be_played_on(self):
        match = first_moves(Match.start("cluedo", 4, 1), 3)
        match.say(1, "well?")
        earlier = match.digest
        first_moves(match)
        assert match.at(3).digest == earlier
        assert first_moves(match.at(3)).digest == match.digest
        assert match.seen_by(1).at(3) == match.at(3).seen_by(1)
        with pytest.raises(BadOptions, match=f"steps 0 to {match.step}"):
            match.at(match.step + 1)

    @pytest.mark.parametrize(
        "clone", [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))]
    )
    def test_a_long_match_can_be_pickled_and_played_on(self, clone):
        match = first_moves(Match.start("cluedo", 4, 1, {"reshuffles": 30}), 2500)
        match.say(0, "so far")
        twin = clone(match)
        assert (twin.setup, twin.legal(twin.to_act[0])) == (
            match.setup,
            clone(match.legal(match.to_act[0])),
        )
        assert first_moves(twin).digest == first_moves(match).digest

    def test_forks_can_be_played_in_threads(self):
        def finish(match):
            play_out(match, ["random"])
            return match.digest

        match = first_moves(Match.start("cluedo", 4, "threads"), 20)
        with ThreadPoolExecutor(4) as pool:
            digests = set(pool.map(finish, [match.fork() for _ in range(8)]))
        assert digests == {finish(match)}

    def test_an_imagined_match_has_no_log(self):
        match = table()
        assert match.imagined
        assert repr(match.fork()) == "<imagined match of cluedo, step 0, to act [0]>"
        for write in (
            dumps,
            lambda match: match.digest,
            lambda match: match.records(match.step + 1),
        ):
            with pytest.raises(BadLog, match="imagined"):
                write(first_moves(match, 2))


def test_the_same_game_gives_the_same_bytes_under_any_hash_seed(python):
    code = """
import hashlib
from deduction_core import Match, dumps
from deduction_core.bots import play_out
for game in ("cluedo", "cluelo"):
    match = Match.start(game, 4, "friday")
    play_out(match)
    for log in (match, match.seen_by(1)):
        print(hashlib.sha256(dumps(log) + dumps(log, "jsonl")).hexdigest())
"""
    first, second = (python(code, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12")
    assert first == second
    assert len(set(first.split())) == 4
