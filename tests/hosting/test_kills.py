"""Four processes play the same matches, and are killed at random. `nox -s soak` does it longer."""

import json
import multiprocessing
import os
import time
from collections import Counter
from contextlib import suppress
from random import Random
from threading import Thread

import pytest

from deduction_core import IllegalAction, StoreError, loads, to_plain
from deduction_core.bots import Bots, advise
from deduction_core.hosting import Host

BOTS = {0: "random", 2: "random"}
DEADLINE_SECONDS = 900


def hasty_clock():
    """A dead worker's lease then runs out in a quarter of a second."""
    return time.time() * 20


def play(url, ids, seed, acknowledged):
    """Each process makes the same requests, as clients do that try again at another server."""
    chance, give_up = Random(seed), time.monotonic() + DEADLINE_SECONDS
    receipts = os.open(acknowledged, os.O_WRONLY | os.O_APPEND)
    with suppress(StoreError), Host(url, clock=hasty_clock) as host:
        Thread(target=host.run, daemon=True).start()
        while time.monotonic() < give_up and multiprocessing.parent_process().is_alive():
            id = chance.choice(ids)
            with suppress(IllegalAction, StoreError):
                for _ in range(20):
                    match = host.match(id)
                    people = [seat for seat in match.to_act if seat not in BOTS]
                    if not people:
                        break
                    seat, step = chance.choice(people), match.step
                    key, action = f"{seat}/{step}", advise(match, seat, "random")
                    if step % 5 == 0:
                        host.say(id, seat, key, request=f"say {key}")
                        os.write(receipts, json.dumps([id, "say", key]).encode() + b"\n")
                    host.act(id, seat, action, step=step, request=key, tags={"key": key})
                    os.write(receipts, json.dumps([id, key, to_plain(action)]).encode() + b"\n")


@pytest.mark.parametrize(
    ("matches", "kills"), [(4, 12), pytest.param(50, 200, marks=pytest.mark.soak)]
)
def test_no_acknowledged_move_is_lost_and_none_is_played_twice(
    request, database, tmp_path, matches, kills
):
    context, chance = multiprocessing.get_context("forkserver"), Random(1)
    context.set_forkserver_preload(
        [__name__, "psycopg_pool", "deduction_core.games.cluedo", "deduction_core.games.cluelo"]
    )
    (acknowledged := tmp_path / "acknowledged").touch()
    with Host(database, clock=hasty_clock) as host:
        tables = [
            ("cluedo", {"reshuffles": 1 if matches > 4 else 0}),
            ("cluelo", {"max_rounds": 4}),
        ]
        ids = [
            host.create(tables[n % 2][0], 4, n, tables[n % 2][1], bots=BOTS) for n in range(matches)
        ]

        def started():
            process = context.Process(
                target=play, args=(database, ids, chance.random(), acknowledged)
            )
            process.start()
            return process

        def until(holds):
            give_up = time.monotonic() + DEADLINE_SECONDS
            while not holds():
                assert time.monotonic() < give_up
                players[:] = [each if each.is_alive() else started() for each in players]
                time.sleep(0.005)

        players = [started() for _ in range(4)]
        try:
            for kill in range(kills):
                # Going by progress spreads the kills over the play, however quick the machine is.
                size = acknowledged.stat().st_size + chance.randrange(1, 900)
                until(
                    lambda size=size: (
                        acknowledged.stat().st_size >= size or not any(host.matches(over=False))
                    )
                )
                assert any(host.matches(over=False)), f"the games were over after {kill} kills"
                victim = chance.choice(players)
                victim.kill(), victim.join()
                if kill == kills // 2 and database.startswith("postgres"):
                    server = request.getfixturevalue("postgres")
                    server.stop(), server.start()
            until(lambda: not any(host.matches(over=False)))
        finally:
            for player in players:
                player.kill(), player.join()
        logs = {id: host.match(id).records() for id in ids}
        # A remark that arrives just after the end is kept beside the log, not in it.
        heard = [(id, each.event) for id in ids for each in host.deliveries(id, None)]

    written = Counter(json.dumps([id, "say", e.text]) for id, e in heard if e.type == "said")
    for id, records in logs.items():
        check_bots(loads(records, verify=True))
        for record in records[2:]:
            if record["action"] is not None and record["seat"] not in BOTS:
                written[json.dumps([id, record["tags"]["key"], record["action"]])] += 1
    assert set(written.values()) == {1}
    assert set(acknowledged.read_text().splitlines()) <= set(written)


def check_bots(match):
    """Each bot's move is one that it chose for the decision that was open, and not an older one."""
    again, chosen = match.at(0), {}
    with Bots(again, BOTS) as bots:
        for record in (record for record in match.records(2) if record["action"]):
            for seat in set(again.to_act) & set(BOTS):
                chosen.setdefault(seat, []).append(to_plain(bots.choose(seat)))
            if record["seat"] in BOTS:
                assert record["action"] in chosen.pop(record["seat"])
                assert record["tags"] == {"by": "bot:random"}
            again.act(record["seat"], record["action"])
