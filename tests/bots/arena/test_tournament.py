import multiprocessing
import socket
import sys
import tracemalloc
from functools import partial
from itertools import permutations
from math import sqrt
from statistics import NormalDist

import pytest

from deduction_core import BadOptions, FileError, Match, PluginError, load
from deduction_core.bots import GameFailed, RandomBot, Score, play_out, run_arena
from deduction_core.bots.arena import workers
from examples.mole.mole import MOLE
from tests.bots import faulty_bots as faulty
from tests.support import played


def test_the_result_is_that_of_the_same_games_played_by_hand():
    lineup, wins, digest = ["notepad", "random", "notepad"], [0, 0, 0], 0
    for number in range(9):
        places = [[0, 1, 2], [2, 0, 1], [1, 2, 0], [0, 2, 1], [1, 0, 2], [2, 1, 0]][number % 6]
        match = played("cluedo", 3, f"cup-{number}", [lineup[place] for place in places])
        digest += int(match.digest, 16)
        for seat in match.winners:
            wins[places[seat]] += 1
    result = run_arena("cluedo", lineup, 9, seed="cup", jobs=1)
    assert result.bots == tuple(map(Score, lineup, wins, [9] * 3))
    assert min(wins[0], wins[2]) > 0
    assert int(result.digest, 16) == digest % 2**256


@pytest.mark.parametrize("jobs", [None, 2, 3])
def test_the_result_does_not_depend_on_the_workers(jobs):
    alone = run_arena(MOLE, ["random"], 60, seed=1, jobs=1)
    assert run_arena(MOLE, ["random"], 60, seed=1, jobs=jobs) == alone
    assert run_arena(MOLE, ["random"], 60, seed=2, jobs=1).digest != alone.digest


def test_workers_that_start_afresh_give_the_same_result(python):
    code = """
import multiprocessing
from deduction_core.bots import run_arena
multiprocessing.set_start_method("spawn")
print(run_arena("cluedo", ["notepad"], 4, seed=1, options={"reshuffles": 0}, jobs=2).digest)
"""
    alone = run_arena("cluedo", ["notepad"], 4, seed=1, options={"reshuffles": 0}, jobs=1)
    assert python(code).decode().strip() == alone.digest


def test_shared_wins_and_games_without_a_winner_are_counted(tmp_path):
    result = run_arena(MOLE, ["random"], 80, seed=1, jobs=2, logs=tmp_path / "new" / "logs")
    files = sorted((tmp_path / "new" / "logs").iterdir())
    matches = [load(file, verify=True, rules=MOLE) for file in files]
    assert [match.seed for match in matches] == [f"1-{number}" for number in range(80)]
    sizes = [len(match.winners) for match in matches]
    assert {0, 1, 2} <= set(sizes)
    assert result.without_winner == sizes.count(0)
    assert sum(score.wins for score in result.bots) == sum(sizes)


def test_logs_of_another_tournament_are_kept(tmp_path):
    for seed in "aab":
        run_arena(MOLE, "random", 2, seed=seed, jobs=1, logs=tmp_path)
    assert len(list(tmp_path.iterdir())) == 4
    with pytest.raises(FileError, match="cannot make the folder"):
        run_arena(MOLE, "random", 2, logs=next(tmp_path.iterdir()))


@pytest.mark.parametrize(
    ("bots", "players", "names"),
    [
        (["notepad", "random", "random"], None, ["notepad", "random", "random"]),
        (["notepad", "random"], None, ["notepad", "random"] * 2),
        (["notepad", RandomBot], 3, ["notepad", "RandomBot", "notepad"]),
    ],
)
def test_there_is_a_player_for_each_bot_and_a_short_list_repeats(bots, players, names):
    result = run_arena("cluedo", bots, 1, players=players, jobs=1)
    assert [score.name for score in result.bots] == names


def test_every_seating_comes_up_once_and_every_rotation_is_whole():
    seated = []

    def make(place, setup, seat):
        seated.append(place)
        return RandomBot(setup, seat)

    run_arena(MOLE, [partial(make, place) for place in range(4)], 24, jobs=1)
    seatings = [tuple(seated[start : start + 4]) for start in range(0, len(seated), 4)]
    assert sorted(seatings) == list(permutations(range(4)))
    for start in range(0, 24, 4):
        for seat in range(4):
            assert {seating[seat] for seating in seatings[start : start + 4]} == {0, 1, 2, 3}


def test_a_seat_beyond_the_players_does_not_rotate():
    seats = []

    def judge(setup, seat):
        seats.append(seat)
        return RandomBot(setup, seat)

    settings = {"seed": 1, "options": {"judge": "human", "max_rounds": 1}, "jobs": 1}
    assert len(run_arena("cluelo", ["random"] * 3, 4, **settings).bots) == 3
    result = run_arena("cluelo", ["random"] * 3 + [judge], 4, players=3, **settings)
    assert seats == [3] * 4
    assert result.bots[3] == Score("judge", 0, 4)


@pytest.mark.parametrize(("wins", "games"), [(81, 263), (15, 148), (1, 29)])
def test_the_interval_ends_where_the_result_is_just_plausible(wins, games):
    low, high = Score("bot", wins, games).interval
    for rate, share in [(low, 0.975), (high, 0.025)]:
        rates = NormalDist(rate, sqrt(rate * (1 - rate) / games))
        assert rates.cdf(wins / games) == pytest.approx(share)


def test_the_interval_holds_the_rate_at_both_ends():
    assert Score("bot", 0, 20).interval[0] == Score("bot", 0, 20).win_rate == 0
    assert Score("bot", 20, 20).interval[1] == Score("bot", 20, 20).win_rate == 1


def test_progress_gets_the_standings_of_the_first_games():
    reports = []
    result = run_arena(MOLE, "random", 30, seed=1, jobs=2, progress=reports.append)
    assert reports[-1] == result
    assert reports[1] == run_arena(MOLE, "random", reports[1].games, seed=1, jobs=1)


@pytest.mark.parametrize("jobs", [1, 2])
def test_memory_does_not_grow_with_the_games(jobs):
    def peak(count):
        tracemalloc.start()
        try:
            assert sum(map(len, workers.parallel_map(str, count, jobs, None))) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    # Keeping the 30,000 results would take 1.8 MB.
    assert peak(30_000) < peak(3_000) + 300_000


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"games": 0}, "games is a whole number from 1 up"),
        ({"jobs": 0}, "jobs is a whole number from 1 up"),
        ({"jobs": 2, "scheduler": "unused"}, "not both"),
        ({"bots": []}, "at least one bot"),
        ({"bots": ["notpad"]}, "did you mean 'notepad'"),
        ({"bots": ["random"] * 6}, "6 bots for 5 seats"),
        ({"players": 9}, "3 to 5 players"),
        ({"options": {"colour": "red"}}, "unknown option"),
        ({"bots": [lambda *seat: RandomBot(*seat)], "jobs": 2}, "use jobs=1"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(BadOptions, match=message):
        run_arena("cluedo", **{"bots": ["random"], "games": 2, **settings})


def failure_of(bot, **settings):
    with pytest.raises(GameFailed) as failed:
        run_arena(MOLE, [bot, "random", "random"], 200, seed="late", **settings)
    return failed.value


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_raises_is_reported_with_what_reproduces_it(jobs):
    failure = failure_of(faulty.Raises, jobs=jobs)
    seat, number = failure.bots.index("Raises"), int(failure.seed.removeprefix("late-"))
    match = Match.start(MOLE, failure.players, failure.seed)
    with pytest.raises(ValueError, match="lost the plot"):
        play_out(match, [faulty.Raises if bot == "Raises" else bot for bot in failure.bots])
    assert f"Raises in seat {seat} at step {match.step}: ValueError('lost" in str(failure)
    earlier = run_arena(MOLE, [faulty.Raises, "random", "random"], number, seed="late", jobs=1)
    assert earlier.games == number


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (faulty.Exits, "SystemExit(3)"),
        (faulty.Cheats, "unknown action type 'win'"),
        (faulty.Unmakeable, "no model file"),
    ],
)
def test_other_faults_of_a_bot_are_reported_too(bot, cause):
    assert cause in str(failure_of(bot, jobs=1))


def test_a_game_that_kills_its_worker_is_named():
    failure = failure_of(faulty.Dies, jobs=2)
    assert failure.seed == failure_of(faulty.Raises, jobs=1).seed
    assert "ends the process" in str(failure)


def test_a_worker_that_dies_by_accident_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("MARKER", str(tmp_path / "died"))
    result = run_arena(MOLE, [faulty.DiesOnce], 100, seed="late", jobs=2)
    assert (tmp_path / "died").exists()
    assert result.digest == run_arena(MOLE, [faulty.Survives], 100, seed="late", jobs=1).digest


def test_an_interrupt_ends_the_workers():
    def interrupt(standings):
        raise KeyboardInterrupt

    before = set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt):
        run_arena(MOLE, "random", 10**9, jobs=2, progress=interrupt)
    assert set(multiprocessing.active_children()) <= before


def test_a_dask_cluster_gives_the_same_result_and_the_same_failure(tmp_path):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        address = cluster.scheduler_address
        result = run_arena("cluedo", "notepad", 20, seed=1, scheduler=address, logs=tmp_path)
        failure = failure_of(faulty.Raises, scheduler=address)
    assert result == run_arena("cluedo", "notepad", 20, seed=1, jobs=1)
    assert len(list(tmp_path.glob("*.dlog"))) == 20
    assert str(failure) == str(failure_of(faulty.Raises, jobs=1))


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(workers, "_CLUSTER_PATIENCE_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(PluginError, match=f"the Dask cluster at {address} failed"):
            run_arena(MOLE, "random", 1, scheduler=address)


def test_without_dask_the_message_has_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(PluginError, match=r'pip install "\.\[dask\]"'):
        run_arena(MOLE, "random", 1, scheduler="unused")


def test_importing_the_bots_loads_no_pool_and_no_dask(python):
    loaded = python("import sys, deduction_core.bots; print(*sys.modules)").decode().split()
    assert "deduction_core.bots.arena.tournament" in loaded
    assert not {"multiprocessing", "dask", "distributed"} & set(loaded)
