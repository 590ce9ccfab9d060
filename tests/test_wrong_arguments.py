"""The slips of a first hour with the library get one of our errors, which says what is needed."""

import io

import pytest

import deduction_core as dc
from deduction_core.bots import Bots, RandomBot, advise, bot_names, play_out, run_arena
from deduction_core.games.cluedo import CLUEDO, Options
from deduction_core.notebook import imagine, notebook
from deduction_core.testing import check_game

SLIPS = [
    (lambda match: dc.save("game.dlog", match), "a Match or a SeatLog to write, got 'game.dlog'"),
    (lambda match: dc.save(match, "folder/"), "the name of a file is needed"),
    (lambda match: dc.dumps(match, ["dlog"]), "unknown encoding"),
    (lambda match: dc.load(dc.dumps(match, "jsonl").decode()), "^cannot read .{60}…: [^{]*$"),
    (lambda match: dc.loads(io.BytesIO(dc.dumps(match))), "a log is bytes, text or a list"),
    (lambda match: dc.loads(dc.dumps(match), rules="cluedo"), "rules, as find_game gives them"),
    (lambda match: dc.verify("game.dlog", digest=5), "a digest as text"),
    (lambda match: dc.Journal(match.seen_by(0), "game.dlog"), "expected a Match"),
    (lambda match: dc.story(match.events(0)), "match.seen_by"),
    (dc.paragraphs, "lines that story"),
    (lambda match: dc.paragraphs(["text"]), "expected a Line"),
    (lambda match: dc.Narrator(match, 0), "match.setup"),
    (lambda match: dc.Narrator(match.setup, 0).tell(match.deliveries(0)[0], 0), "an event"),
    (notebook, "match.seen_by"),
    (imagine, "match.seen_by"),
    (lambda match: dc.describe_options("cluedo"), "rules, as find_game gives them"),
    (lambda match: dc.plugin_names("game"), "did you mean 'games'"),
    (lambda match: dc.load_plugin("game", "cluedo"), "did you mean 'games'"),
    (lambda match: dc.parse_data("a = 1"), "expected bytes"),
    (lambda match: dc.parse_json(b"{}"), "JSON as text"),
    (lambda match: dc.replace_file("notes.txt", "text"), "expected bytes"),
    (lambda match: dc.Match.start(CLUEDO, options=Options(reshuffles=1.0)), "reshuffles: expected"),
    (lambda match: Bots(match, ["notepad"]), "a dict of bots by seat"),
    (lambda match: Bots(match, {0: RandomBot(match.setup, 0)}), "name or class"),
    (lambda match: play_out(match, {0: "notepad"}), "a list of bots"),
    (lambda match: play_out("cluedo"), "expected a Match"),
    (lambda match: advise(match.seen_by(0), 0), "expected a Match"),
    (lambda match: bot_names(CLUEDO), "a game's id"),
    (lambda match: run_arena("cluedo", [None], 1, jobs=1), "name or class"),
    (lambda match: run_arena("cluedo", ["random"], 1, progress=True), "progress is a function"),
    (lambda match: check_game("cluedo", hash_seeds=1), "a list of hash seeds"),
]


@pytest.mark.parametrize(("slip", "message"), SLIPS)
def test_a_slip_is_named_and_changes_nothing(slip, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    match = dc.Match.start("cluedo", seed=1)
    with pytest.raises(dc.DeductionError, match=message):
        slip(match)
    assert match.step == 0
    assert not list(tmp_path.iterdir())


def test_typed_options_may_hold_lists_and_a_deck_as_data():
    typed = Options(names=list("abc"), deck=dc.to_plain(Options().deck))
    assert dc.Match.start(CLUEDO, 3, options=typed).setup.options == Options(names=tuple("abc"))


def test_one_bot_class_alone_plays_every_seat():
    match = dc.Match.start("cluedo", seed=1)
    play_out(match, RandomBot)
    assert match.over
