"""What a game, a bot or a caller can get wrong is caught where it enters."""

from pathlib import Path

import pytest
from attrs import frozen

from deduction_core import (
    Action,
    BadLog,
    Choice,
    Event,
    IllegalAction,
    Journal,
    Match,
    Narrator,
    PluginError,
    Said,
    SeatLog,
    StaleStep,
    dumps,
    load,
    private,
    public,
    save,
)
from deduction_core.bots import Bot, RandomBot, SeatLogBot, advise, play_out
from deduction_core.notebook import imagine, notebook
from tests.support import played
from tests.toy import DIE, Die, Guess, Guessed


def die_that_decides(*events):
    class Changed(Die):
        def decide(self, state, seat, action, chance):
            return events

    return Match.start(Changed(), seed="die")


@pytest.mark.parametrize(
    "addressed",
    [private(Guessed(0, 1), None), private(Guessed(0, 1), None, None), (Guessed(0, 1), (None,))],
)
def test_a_secret_for_an_unset_seat_reaches_nobody(addressed):
    match = die_that_decides(addressed)
    assert match.act(0, Guess(1)) == ()
    assert [match.events(seat) for seat in (0, 1, None)] == [(), (), ()]


def test_an_unset_seat_beside_a_real_one_is_left_out():
    assert private(Guessed(0, 1), 1, None, 0) == (Guessed(0, 1), (0, 1))


@pytest.mark.parametrize("seat", ["all", True, 1.0, [0], (0, 1)])
def test_only_seats_make_an_audience(seat):
    with pytest.raises(PluginError, match="takes seats"):
        private(Guessed(0, 1), seat)


@frozen
class Undeclared(Event):
    type = "undeclared"
    seat: int = 0
    number: int = 1


@pytest.mark.parametrize("suffix", ["dlog", "jsonl"])
@pytest.mark.parametrize(
    ("addressed", "cause"),
    [
        (public(Guessed(0, 2**64)), r"below 2\^53"),
        (public(Guessed(0, 2**53)), r"below 2\^53"),
        (public(Guessed(0, 1.5)), "whole number"),
        (public(Guessed(0, "\udc00")), "JSON cannot|whole number"),
        (public(Guessed(0, None)), "whole number"),
        (public(Guessed(0, Path())), "JSON cannot"),
        (private(Guessed(0, 1), 7), "an audience is"),
        (public(Undeclared()), "unknown event type"),
    ],
)
def test_nothing_is_stored_that_would_not_open(tmp_path, suffix, addressed, cause):
    match, path = die_that_decides(addressed), tmp_path / f"game.{suffix}"
    with Journal(match, path), pytest.raises(PluginError, match=cause):
        match.act(0, Guess(1))
    assert load(path, rules=DIE).digest == match.digest
    match.act(0, Guess(1))
    for store in (lambda: save(match, path), lambda: dumps(match), lambda: Journal(match, path)):
        with pytest.raises(PluginError, match=cause):
            store()
    assert load(path, rules=DIE).step == 0


@frozen
class Where:
    files: tuple[Path | None, ...]


@frozen
class Filed(Event):
    type = "filed"
    where: Where


def test_a_type_without_a_plain_form_is_refused_before_the_deal():
    class Filing(Die):
        event_types = (*Die.event_types, Filed)

    with pytest.raises(PluginError, match=r"die declares Where\.files, and .*Path"):
        Match.start(Filing())


def test_a_step_that_has_not_come_is_stale():
    match = Match.start(DIE)
    with pytest.raises(StaleStep, match="step 999, but this is step 0"):
        match.act(0, Guess(1), step=999)
    assert match.step == 0


def bot_that_names(move):
    class Fixed(Bot):
        def choose(self, view, legal, chance):
            return move

    return Fixed


def test_a_bot_s_plain_move_becomes_the_typed_one():
    assert advise(Match.start(DIE), 0, bot_that_names({"type": "guess", "number": 2})) == Guess(2)


@pytest.mark.parametrize("move", [Guess(7), {"type": "guess"}, None, Guess(True)])
def test_a_bot_s_illegal_move_is_never_passed_on(move):
    with pytest.raises(IllegalAction):
        advise(Match.start(DIE), 0, bot_that_names(move))


@pytest.mark.parametrize("game", ["cluedo", "cluelo"])
def test_events_from_mid_game_are_told_or_refused_with_the_cause(game):
    match, refused = played(game), 0
    deliveries = match.deliveries(0)
    for first in range(1, len(deliveries), 3):
        narrator = Narrator(match.setup, 0)
        try:
            SeatLog(match.setup, 0, deliveries[first:]).view()
        except BadLog:
            refused += 1
        try:
            for delivery in deliveries[first:]:
                narrator.tell(delivery.event, delivery.step)
        except BadLog as error:
            refused += "from the first" in str(error)
    assert refused > len(deliveries) // 3


@pytest.mark.parametrize(
    ("declared", "risky"),
    [
        ({"type": "accuse"}, True),
        ({"type": "leap"}, False),
        ({"type": "leap", "risky": True}, True),
        ({"type": "accuse", "risky": False}, False),
    ],
)
def test_an_action_says_whether_it_is_risky(declared, risky):
    assert Choice(frozen(type("Move", (Action,), declared))).risky is risky


def test_the_random_bot_avoids_what_is_risky():
    @frozen
    class Leap(Guess):
        type = "leap"
        risky = True

    class Leaping(Die):
        action_types = (Leap, Guess)

        def choices(self, view):
            return [Choice(Leap, number=[1]), Choice(Guess, number=[1])]

    moves = {advise(Match.start(Leaping(), seed=seed), 0, "random") for seed in range(20)}
    assert moves == {Guess(1)}


def test_roles_are_kept_back_until_the_end():
    class WithRoles(Die):
        def roles(self, state):
            return "hunter", "prey"

    match = Match.start(WithRoles())
    assert match.roles == ()
    play_out(match)
    assert match.roles == ("hunter", "prey")


def test_a_bot_can_have_its_own_log_and_deduce_from_it():
    logs = []

    class Thinker(SeatLogBot, RandomBot):
        def choose(self, view, legal, chance):
            logs.append(self.log)
            assert imagine(self.log, 1).view(self.seat) == view
            return super().choose(view, legal, chance)

    match = Match.start("cluedo", seed="friday")
    match.say(2, "Hello")
    seat = match.to_act[0]
    advise(match, seat, Thinker)
    assert logs == [match.seen_by(seat)]
    assert logs[0].events[-1] == Said(2, "Hello")
    assert notebook(logs[0]).deals > 1
