"""Whole games by clicking, each seat in a browser context of its own."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import attrs
from playwright.sync_api import expect

import frontends.web
from deduction_core import Setup, load, story
from deduction_core.bots import advise
from deduction_core.games.cluedo.actions import Accuse
from frontends.phrases import phrases
from frontends.web import page_data
from tests.frontends.web.browsing import MARKUP, PHONE

STATIC = Path(frontends.web.__file__).with_name("static")


def open_table(site, host, title, players, names, bots=(), **options):
    """Fill in the host's form, and return the table that it opened."""
    host.page.get_by_label(title, exact=True).check()
    host["#players"].select_option(str(players))
    for name, value in options.items():
        if isinstance(value, int):
            host[f"#options [name={name}]"].fill(str(value))
        else:
            host[f"#options [name={name}]"].select_option(label=value)
    expect(host["#seats select"]).to_have_count(len(names))
    for seat, name in enumerate(names):
        host["#seats input"].nth(seat).fill(name)
        host["#seats select"].nth(seat).select_option("Bot: random" if seat in bots else "Person")
    with host.page.expect_response(lambda response: response.status == 201) as opened:
        host["#deal"].click()
    table = site.table(opened.value.json()["id"])
    for seat, link in table.links.items():
        label = f"Link for {'Spectator' if seat is None else names[seat]}"
        expect(host["#tables > [open]"].get_by_label(label, exact=True)).to_have_value(link)
    return table


def play_through(table, visitors, langs, decide, after_step):
    while True:
        table.seats[None].until(lambda now: set(now["to_act"]) <= set(visitors))
        match = table.match
        for seat, visitor in visitors.items():
            visitor.catch_up(match.seen_by(seat), langs[seat])
            assert not visitor.overflows()
        if match.over:
            return match
        seat = match.to_act[0]
        visitors[seat].play(match, seat, decide(match, seat))
        after_step(match.step)


def check_received(site, table, seat, visitor, lang):
    """Each response is a shipped file, or follows from what this seat had seen by then."""
    match = table.match
    log = match.seen_by(seat)
    told = [line.text for line in story(log, lang)]
    sheets = [page_data.sheet(log.at(step), lang) for step in range(match.step + 1)]
    hidden = {line.text for line in story(match, lang)} - set(told)
    secrets = [match.seed, match.digest, site.host_key]
    secrets += [client.key for other, client in table.seats.items() if other != seat]
    secrets += [text for text in hidden if not any(text in own for own in told)]
    steps = set()
    for url, body in visitor.received():
        assert url.startswith(site.base)
        assert [secret for secret in secrets if secret in body.decode()] == []
        match urlsplit(url).path.split("/")[1:]:
            case _ if not body:
                pass
            case ["api", "screen"]:
                screen = json.loads(body)
                check_screen(screen, match.at(screen["step"]), seat, lang, told)
                steps.add(screen["step"])
            case ["api", "notebook"]:
                assert json.loads(body) in sheets
            case ["api", "phrases"]:
                assert json.loads(body) == {"lang": lang, "phrases": phrases("web", lang)}
            case ["static", name]:
                assert body == (STATIC / name).read_bytes()
            case path:
                assert (path, body) == (["table"], (STATIC / "table.html").read_bytes())
    assert match.step in steps
    assert len(steps) > match.step / 2
    for request in visitor.requests:
        sent_in_the_open = request.url.partition("#")[0] + request.headers.get("referer", "")
        assert table.seats[seat].key not in sent_in_the_open
    return hidden


def check_screen(screen, then, seat, lang, told):
    # The view is folded from the seat's events, so it owes nothing to the referee's state.
    log = then.seen_by(seat)
    view, wording = log.view(), log.setup.wording(lang)
    lines, since = screen.pop("lines"), screen.pop("since")
    assert since + len(lines) <= len(log.events)
    assert [line["text"] for line in lines] == told[since : since + len(lines)]
    assert all(set(line) == {"step", "text", "opens_paragraph", "talk"} for line in lines)
    offered = log.setup.rules.choices(view) if seat in then.to_act else ()
    assert [
        {"type": choice["type"], "fields": {f["name"]: f["values"] for f in choice["fields"]}}
        for choice in screen.pop("choices")
    ] == [choice.to_plain() for choice in offered if choice]
    assert screen == {
        "title": wording.title(),
        "seats": [wording.seat(each) for each in range(log.setup.seats)],
        "seat": seat,
        "step": then.step,
        "to_act": list(then.to_act),
        "over": then.over,
        "winners": list(then.winners),
        "prompt": wording.prompt(view) if offered else "",
        "panels": json.loads(json.dumps([attrs.asdict(p) for p in wording.panels(view)])),
    }


def check_host_received(host, match):
    everything = b"".join(body for _, body in host.received()).decode()
    secrets = [match.seed, match.digest, *(line.text for line in story(match))]
    assert [secret for secret in secrets if secret in everything] == []


def test_cluedo(site, visit):
    host = visit(site.host_link)
    table = open_table(site, host, "Cluedo, the card game", 3, ["Ada", MARKUP, "Chloé"])
    langs = {0: "en", 1: "de", 2: "fr"}
    visitors = {
        0: visit(table.links[0], hasty=True),
        1: visit(table.links[1], hasty=True, locale="de-AT", **PHONE),
        2: visit(table.links[2], hasty=True, locale="fr-FR", color_scheme="dark"),
    }
    (hidden,) = (e for e in table.match.records()[1]["events"] if e["type"] == "solution_hidden")
    right = Accuse(*hidden["cards"])

    def decide(match, seat):
        """Bots' moves for a while; then one accuses wrongly, and the next rightly."""
        if match.step < 12 or right not in match.legal(seat):
            return advise(match, seat)
        if match.view(None).table.eliminated:
            return right
        return next(a for a in match.legal(seat) if a.type == "accuse" and a != right)

    match = play_through(table, visitors, langs, decide, lambda n: n == 6 and visitors[1].reload())

    (winner,) = match.winners
    expect(visitors[winner]["#status"]).to_contain_text(phrases("web", langs[winner])["you_win"])
    expect(visitors[0][".likeliest"]).to_contain_text("Possible solutions: 1")
    for seat, visitor in visitors.items():
        assert len(check_received(site, table, seat, visitor, langs[seat])) > 3
        assert visitor["img"].count() == 0
    check_host_received(host, match)
    with host.page.expect_download() as saved:
        host.page.get_by_role("button", name="Save the log").first.click()
    assert load(saved.value.path(), verify=True).digest == match.digest


def test_cluelo_with_a_bot_and_a_human_judge(site, visit, tmp_path):
    host = visit(site.host_link)
    names = ["Ada", "Ben", "Robot", "Eve"]
    human = Setup.of("cluelo").wording().option_value("judge", "human")
    table = open_table(site, host, "Cluelo", 3, names, bots=[2], judge=human, max_rounds=1)
    langs = {0: "en", 1: "fr", 3: "en"}
    visitors = {
        0: visit(table.links[0], hasty=True, **PHONE),
        1: visit(table.links[1], hasty=True, locale="fr"),
        3: visit(table.links[3], hasty=True),
    }

    def decide(match, seat):
        """One interrogation, played to its showdown; after it everyone passes."""
        has_begun = any(event.type == "coup_started" for event in match.events(None))
        for action in match.legal(seat):
            if has_begun and action.type in ("join", "check", "call", "pass"):
                return action
            if not has_begun and getattr(action, "inquiry", None) == "interrogation":
                return action
        return advise(match, seat, "random")

    def talk(step):
        if step == 1:
            visitors[3]["#remark"].fill(MARKUP)
            visitors[3]["#remark"].press("Enter")
            expect(visitors[1]["#lines .talk"]).to_contain_text(MARKUP)
            expect(visitors[0]["#tab-story"]).to_contain_text("new remarks")
            visitors[0].reload()

    match = play_through(table, visitors, langs, decide, talk)

    assert {"hand_shown", "testified"} <= {event.type for event in match.events(None)}
    for seat, visitor in visitors.items():
        hidden = check_received(site, table, seat, visitor, langs[seat])
        assert len(hidden) > 3 or seat == 3
        assert visitor["img"].count() == 0
    check_host_received(host, match)
    with host.page.expect_download() as saved:
        host.page.get_by_role("button", name="Save the replay").first.click()
    saved.value.save_as(tmp_path / "replay.html")
    replay = visit((tmp_path / "replay.html").as_uri())
    replay["#last"].click()
    replay.catch_up(match.seen_by(0))
