"""A bot that thinks holds up no other match, and replies keep their order unless told not to."""

import json
import shlex
import subprocess
import sys
import threading
import warnings

import pytest

from frontends.stdio.caught_warnings import caught_warnings
from tests.frontends.stdio.clients import Remote, line_of, request

# It says when it is asked, and then thinks until the test lets it go.
THINKER = """
import json, pathlib, sys, time
for message in map(json.loads, sys.stdin):
    if message["type"] == "choose":
        print("thinking", file=sys.stderr, flush=True)
        while not pathlib.Path(sys.argv[1]).exists():
            time.sleep(0.01)
        choice = message["choices"][0]
        action = {name: values[0] for name, values in choice["fields"].items()}
        print(json.dumps({"id": message["id"], "action": action | {"type": choice["type"]}}))
        sys.stdout.flush()
"""


@pytest.fixture
def thinker(tmp_path, monkeypatch):
    """A server, the bot's name, and what lets the bot answer."""
    monkeypatch.setenv("DEDUCTION_BOT_TIMEOUT", "120")
    signal = tmp_path / "go"
    with Remote(stderr=subprocess.PIPE) as call:
        yield call, "exec:" + shlex.join([sys.executable, "-c", THINKER, str(signal)]), signal.touch
        signal.touch()


def test_another_match_is_played_while_a_seated_bot_thinks(thinker):
    call, bot, let_go = thinker
    slow = call.new(bots={"0": bot})
    assert b"thinking" in call.process.stderr.readline()
    assert call.play(call.new(), steps=5)["step"] == 5
    assert call("status", match=slow)["step"] == 0
    call("subscribe", match=slow, seat=None)
    let_go()
    call.screen_when(lambda screen: screen["step"] > 0)


@pytest.mark.parametrize("unordered", [False, True])
def test_slow_advice_is_overtaken_only_if_the_client_allows_it(thinker, unordered):
    call, bot, let_go = thinker
    call("hello", unordered=unordered)
    name = call.new()
    call.write(line_of(request("advise", "slow", match=name, seat=0, bot=bot)))
    call.write(line_of(request("status", "quick", match=name)))
    assert b"thinking" in call.process.stderr.readline()
    early = [call.receive()] if unordered else []
    let_go()
    # The input ends here, and what is under way is still answered.
    call.process.stdin.close()
    call.process.stdin = None
    replies = early + [json.loads(line) for line in call.process.stdout]
    assert [reply["id"] for reply in replies] == ["slow", "quick"][:: -1 if unordered else 1]
    assert all("result" in reply and "warnings" not in reply["result"] for reply in replies)


def test_unordered_requests_are_each_answered_once(call):
    call("hello", unordered=True)
    seat = {"match": call.new(), "seat": 0}
    for number in range(100):
        assert call.send(line_of([request("advise", number, **seat, bot="random")])) is None
    assert sorted(call.receive()[0]["id"] for _ in range(100)) == list(range(100))


def test_a_request_gets_only_its_own_warnings(monkeypatch):
    shown = []
    monkeypatch.setattr(
        "frontends.stdio.caught_warnings._show_as_usual", lambda *a: shown.append(a)
    )
    with caught_warnings(UserWarning) as texts:
        other = threading.Thread(target=warnings.warn, args=["theirs"])
        other.start()
        other.join()
        warnings.warn("mine", stacklevel=1)
    assert (texts, [str(each[0]) for each in shown]) == (["mine"], ["theirs"])
