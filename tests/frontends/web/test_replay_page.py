import json
import re

import pytest
from playwright.sync_api import expect

from deduction_core import LimitExceeded, Match, save, story
from deduction_core.bots import play_out
from frontends.web import page_data
from frontends.web.replay_page import replay_page
from tests.frontends.web.browsing import MARKUP, PHONE
from tests.support import played


def data_of(page):
    return json.loads(re.search(rb'type="application/json">(.*?)</script>', page)[1])


@pytest.mark.parametrize("game", ["cluedo", "cluelo"])
def test_a_seats_page_holds_only_that_seats_knowledge(deduction, tmp_path, game):
    match = played(game, 3).at(25)
    save(match, tmp_path / "all.dlog")
    save(match.seen_by(1), tmp_path / "seat.dlog")
    deduction("replay", tmp_path / "all.dlog", "--seat", 1, "--html", tmp_path / "a.html")
    deduction("replay", tmp_path / "seat.dlog", "--html", tmp_path / "b.html")
    # The second file was made by a program that never had the secrets.
    page = (tmp_path / "a.html").read_bytes()
    assert page == (tmp_path / "b.html").read_bytes()
    (viewpoint,) = data_of(page)["viewpoints"]
    assert [line["text"] for line in viewpoint["lines"]] == [
        line.text for line in story(match.seen_by(1))
    ]


def test_stepping_and_switching_seats(deduction, tmp_path, visit):
    match = Match.start("cluedo", 3, "friday", {"names": ["$data", MARKUP, "<!--"]})
    match.say(1, MARKUP)
    play_out(match)
    save(match, tmp_path / "game.dlog")
    assert deduction("replay", tmp_path / "game.dlog", "--html", tmp_path / "out.html").code == 0
    reader = visit((tmp_path / "out.html").as_uri())

    def expect_at(step, seat):
        log = match.seen_by(seat).at(step)
        reader.catch_up(log)
        left = page_data.sheet(log, "en")["left"]
        expect(reader[".likeliest h3"]).to_have_text(f"Possible solutions: {left}")
        return int(left)

    at_first = expect_at(0, 0)
    reader["#next"].click()
    reader.page.keyboard.press("ArrowRight")
    expect_at(2, 0)
    reader["#viewpoint"].select_option(label=MARKUP)
    expect_at(2, 1)
    reader["#step"].fill(str(match.step - 1))
    assert expect_at(match.step - 1, 1) < at_first
    reader["#viewpoint"].select_option(label="Spectator")
    expect(reader[".hand"]).to_have_count(0)
    reader["#play"].click()
    assert expect_at(match.step, None) == 1
    expect(reader["#play"]).to_have_text("Play")
    assert reader["img"].count() == 0
    assert len(reader.requests) == 1
    reader.page.set_viewport_size(PHONE["viewport"])
    assert not reader.overflows()


def test_it_needs_no_server_package(python, tmp_path):
    python(
        "import sys; sys.modules.update(dict.fromkeys("
        "['starlette', 'uvicorn', 'anyio', 'segno', 'ifaddr']))\n"
        "from deduction_core import Match\n"
        "from frontends.web.replay_page import write_replay_page\n"
        "write_replay_page(Match.start('cluelo'), 'out.html', 'de')",
        cwd=tmp_path,
    )
    assert '<html lang="de">' in (tmp_path / "out.html").read_text("utf-8")


def test_a_deck_too_large_for_a_notebook_is_tried_once(monkeypatch):
    tries = []

    def too_large(log, lang):
        tries.append(log.step)
        raise LimitExceeded("too many deals")

    monkeypatch.setattr(page_data, "notebook", too_large)
    assert page_data.TOO_LARGE in data_of(replay_page(played().seen_by(0), "en"))["parts"]
    assert tries == [0]
