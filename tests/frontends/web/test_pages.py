"""How the pages behave in a browser when things go wrong, and without a mouse."""

import pytest
from playwright.sync_api import expect

from deduction_core import load, to_plain
from deduction_core.bots import advise
from examples.mole.mole import MOLE
from frontends.phrases import phrases
from tests.frontends.web.browsing import PHONE
from tests.frontends.web.serving import running, serving
from tests.plugins import mole_env
from tests.support import ROOT

WORDS = phrases("web", "en")


def first_turn(site, visit, **settings):
    table = site.open()
    match = table.match
    seat = match.to_act[0]
    return table, match, seat, visit(table.links[seat], **settings)


def test_a_double_tap_plays_one_move(site, visit):
    table, match, seat, visitor = first_turn(site, visit, **PHONE)
    visitor.choose(match, seat, advise(match, seat))
    visitor[".confirm"].dblclick()
    table.seats[None].until(lambda screen: screen["step"])
    visitor.catch_up(table.match.seen_by(seat))
    assert sum("/api/act" in request.url for request in visitor.requests) == 1
    assert table.match.step == 1


def test_an_accusation_needs_every_field_and_a_confirmation(site, visit):
    table, match, seat, visitor = first_turn(site, visit, **PHONE)
    visitor["[data-type=accuse]"].dblclick()
    expect(visitor[".confirm"]).to_be_disabled()
    visitor.page.get_by_role("button", name="Back").click()
    visitor.choose(match, seat, match.legal(seat).choices[-1][0])
    expect(visitor[".confirm"]).to_be_enabled()
    assert table.match.step == 0


def test_talk_keeps_a_half_chosen_move(site, visit):
    table, match, seat, visitor = first_turn(site, visit)
    visitor.choose(match, seat, match.legal(seat).choices[-1][0])
    table.seats[(seat + 1) % 3].post("say", {"text": "Sure?"})
    expect(visitor["#lines"]).to_contain_text("Sure?")
    assert visitor["#moves :checked"].count() == 3


def test_a_move_by_keyboard_alone(site, visit):
    table, match, seat, visitor = first_turn(site, visit)
    keyboard, accuse = visitor.page.keyboard, visitor["[data-type=accuse]"]
    expect(accuse).to_be_visible()
    for _ in range(10):
        if not accuse.evaluate("(button) => button === document.activeElement"):
            keyboard.press("Tab")
    keyboard.press("Enter")
    keyboard.press("Escape")
    expect(accuse).to_be_focused()
    for key in ["Enter", *["Tab", "Space"] * 3, "ArrowRight"]:
        keyboard.press(key)
    expect(visitor[".confirm"]).to_be_enabled()
    for key in ["Tab", "Tab", "Enter"]:
        keyboard.press(key)
    table.seats[None].until(lambda screen: screen["step"])
    assert table.match.records()[-1]["action"] == to_plain(match.legal(seat).choices[-1][1])
    expect(visitor["#status"]).to_be_focused()
    expect(visitor.page.get_by_role("log")).to_contain_text("accuses")


def test_a_stale_page_plays_nothing_and_catches_up(site, visit):
    table, match, seat, visitor = first_turn(site, visit)
    visitor.choose(match, seat, advise(match, seat))
    visitor.page.route("**/api/screen?*", lambda route: route.abort())
    # Waking up cancels the request that was waiting, and from then on none gets through.
    visitor.page.evaluate("dispatchEvent(new Event('online'))")
    expect(visitor["#warning"]).to_have_text(WORDS["error_offline"])
    table.awaited.move()
    with visitor.page.expect_response("**/api/act?*") as answer:
        visitor[".confirm"].click()
    assert answer.value.json()["kind"] == "stale_step"
    visitor.page.unroute("**/api/screen?*")
    visitor.catch_up(table.match.seen_by(seat))
    assert table.match.step == 1


def test_a_page_outlives_its_server(tmp_path, visit):
    with serving(tmp_path) as site:
        table, match, seat, visitor = first_turn(site, visit)
        visitor.choose(match, seat, advise(match, seat))
    expect(visitor["#warning"]).to_have_text(WORDS["error_offline"])
    with serving(tmp_path, port=site.http.base_url.port):
        expect(visitor["#warning"]).to_be_empty()
        with visitor.page.expect_response("**/api/act?*"):
            visitor[".confirm"].click()
        assert table.match.step == 1
        visitor.catch_up(table.match.seen_by(seat))


def test_more_tabs_than_a_browser_has_connections(site, visit, monkeypatch):
    monkeypatch.setattr("frontends.web.seat_routes.WAIT_SECONDS", 600)
    table, match, seat, visitor = first_turn(site, visit)
    for _ in range(7):
        tab = visitor.page.context.new_page()
        tab.goto(table.links[None])
        expect(tab.locator("#status")).to_contain_text("Waiting for")
    visitor.play(match, seat, advise(match, seat))
    expect(tab.locator("#lines")).to_contain_text("plays")


@pytest.mark.parametrize(
    ("path", "phrase"), [("table#nothing", "error_wrong_link"), ("host", "error_wrong_host_link")]
)
def test_a_wrong_link_says_so(site, visit, path, phrase):
    visitor = visit(site.base + path)
    expect(visitor["#warning"]).to_have_text(WORDS[phrase])
    expect(visitor["main"]).to_be_hidden()


def test_the_language_can_be_switched_and_is_kept(site, visit):
    _, match, seat, visitor = first_turn(site, visit, locale="de-CH")
    visitor.catch_up(match.seen_by(seat), "de")
    visitor["#language"].select_option("fr")
    visitor.catch_up(match.seen_by(seat), "fr")
    expect(visitor[".likeliest"]).to_contain_text("Solutions possibles")
    visitor.reload()
    expect(visitor["#status"]).to_contain_text("À vous de jouer")
    expect(visitor["html"]).to_have_attribute("lang", "fr")


def test_the_host_uploads_a_deck_and_deletes_the_table(tmp_path, visit):
    text = (ROOT / "src/deduction_core/games/cluedo/deck.toml").read_text("utf-8")
    with serving(tmp_path) as site:
        host = visit(site.host_link, **PHONE)
        upload = {"name": "deck.toml", "mimeType": "text/plain"}
        host["[name=deck]"].set_input_files(upload | {"buffer": b"suspects = ["})
        expect(host["#problem"]).to_contain_text("not valid TOML")
        renamed = text.replace("Lisbon", "Łódź").encode("utf-16")
        host["[name=deck]"].set_input_files(upload | {"buffer": renamed})
        expect(host["#problem"]).to_be_empty()
        host["#deal"].click()
        player = visit(host.page.get_by_role("link", name="Open").first.get_attribute("href"))
        expect(player["#sheet"]).to_contain_text("Łódź")
        expect(host.page.get_by_text("at the table").first).to_be_visible()
        assert not host.overflows()
        host.page.on("dialog", lambda dialog: dialog.accept())
        host.page.get_by_role("button", name="Delete the table").click()
        expect(player["#warning"]).to_have_text(WORDS["error_wrong_link"])


def test_the_form_takes_an_option_typed_just_before_the_click(site, visit):
    host = visit(site.host_link)
    host["[name=reshuffles]"].fill("7")
    with host.page.expect_response(lambda response: response.status == 201) as opened:
        host["#deal"].dblclick()
    assert site.table(opened.value.json()["id"]).match.setup.options.reshuffles == 7
    assert [request.method for request in host.requests if "/tables?" in request.url].count(
        "POST"
    ) == 1


def test_a_game_that_describes_nothing_can_be_played(tmp_path, visit):
    with running(tmp_path / "state", "--pace", "0", env=mole_env(tmp_path)) as site:
        table = site.open("mole", [None, "random", "random"])
        visitor = visit(table.links[0], **PHONE)
        while True:
            table.seats[0].until(lambda screen: screen["to_act"] in ([], [0]))
            match = load(table.log, rules=MOLE)
            visitor.catch_up(match.seen_by(0))
            if match.over:
                break
            visitor.play(match, 0, match.legal(0)[0])
        expect(visitor["#status"]).to_contain_text("Game over")
        assert not visitor.overflows()
