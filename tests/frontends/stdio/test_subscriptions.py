"""Pushed screens miss no line, queue nothing, and tell no seat what it should not know."""

import threading

import pytest

from deduction_core import StoreError
from deduction_core.hosting import Host
from tests.frontends.stdio.clients import Local, first_action


class SlowReader(Local):
    """It takes no notification until it is `reading`."""

    def __init__(self):
        self.offered, self.reading = threading.Event(), threading.Event()
        super().__init__()

    def write(self, line):
        self.offered.set()
        assert self.reading.wait(60)
        super().write(line)


@pytest.mark.parametrize("game", ["cluedo", "cluelo"])
def test_a_game_against_bots_takes_only_subscribe_and_act(call, game):
    seat = {"match": call.new(game, bots=dict.fromkeys("123", "notepad")), "seat": 0}
    call("subscribe", **seat, lang="de")
    lines, screen = [], {"over": False, "version": -1}
    while not screen["over"]:
        before, screen = screen, call.notified()["screen"]
        assert (screen["since"], screen["version"] > before["version"]) == (len(lines), True)
        lines += screen["lines"]
        if screen["choices"]:
            action = first_action(screen["choices"])
            reply = call.reply_to("act", **seat, action=action, step=screen["step"])
            assert "result" in reply or reply["error"]["data"]["kind"] == "stale_step"
    assert lines == call("screen", **seat, lang="de")["lines"]


def test_a_slow_reader_gets_one_long_update_in_place_of_many():
    with SlowReader() as call:
        name = call.new()
        call("subscribe", match=name, seat=1)
        assert call.offered.wait(60)
        for number in range(300):
            call("say", match=name, seat=0, text=f"Remark {number}")
        call.reading.set()
        first, second = (call.notified()["screen"] for _ in range(2))
        assert len(second["lines"]) == 300
        assert first["lines"] + second["lines"] == call("screen", match=name, seat=1)["lines"]


def test_others_whispers_bring_no_update(call):
    name = call.new()
    call("subscribe", match=name, seat=2, since=1)
    assert (first := call.notified()["screen"])["since"] == 1
    call("say", match=name, seat=0, text="Psst.", to=[1])
    # One thread pushes in order, so this update comes after any that the whisper brought.
    call("subscribe", match=name, seat=1)
    assert call.notified()["seat"] == 1
    call("unsubscribe", match=name, seat=1)
    call("say", match=name, seat=0, text="Aloud.")
    second = call.notified()["screen"]
    assert (len(second["lines"]), second["version"]) == (1, first["version"] + 1)


@pytest.mark.parametrize(("method", "params"), [("unsubscribe", {"seat": 0}), ("close", {})])
def test_no_update_follows_the_end_of_a_subscription(call, method, params):
    name, other = call.new(), call.new()
    for _ in range(2):
        call("subscribe", match=name, seat=0)
        call.notified()
    call(method, match=name, **params)
    call.reply_to("say", match=name, seat=1, text="Hm.")
    call("subscribe", match=other, seat=0)
    assert call.notified()["match"] == other


def test_a_subscriber_is_told_that_the_match_was_deleted(call):
    name = call.new()
    call("subscribe", match=name, seat=None, lang="fr")
    call.notified()
    call("delete", match=name)
    told = call.notified("unsubscribed")
    assert told.pop("error")["data"] == {"kind": "unknown_match"}
    assert told == {"match": name, "seat": None, "lang": "fr"}


def test_a_subscription_outlasts_trouble_with_the_store(call, monkeypatch):
    def fail_once(*given):
        monkeypatch.undo()
        raise StoreError("the database is down")

    name = call.new()
    monkeypatch.setattr(Host, "screen", fail_once)
    call("subscribe", match=name, seat=0)
    assert call.notified()["screen"] == call("screen", match=name, seat=0)


def test_what_cannot_be_subscribed_to_is_refused_at_once(call):
    assert call.kind("subscribe", match="m1", seat=0) == "unknown_match"
    assert call.kind("subscribe", match=call.new(), seat=9) == "illegal_action"
