"""Two servers on one PostgreSQL, which both serve the same table."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from deduction_core import Said, verify
from deduction_core.hosting import Host
from tests.frontends.web.serving import Client, refusal, serving, some_action


@pytest.fixture
def sites(postgres):
    url = postgres.new_database()
    with serving(url) as one, serving(url) as other:
        yield one, other


def test_a_request_sent_to_both_at_once_counts_once(sites):
    table = sites[0].open()
    clients = [Client(site, table.awaited.key) for site in sites] * 2
    move = {"action": some_action(clients[1].screen()), "step": 0, "request": "move"}
    with ThreadPoolExecutor() as pool:
        for path, body in [("act", move), ("say", {"text": "Hm.", "request": "remark"})]:
            answers = [pool.submit(client.post, path, body) for client in clients]
            assert [answer.result().status_code for answer in answers] == [204] * 4
    assert table.match.step == 1
    assert sum(isinstance(event, Said) for event in table.match.events(None)) == 1


def test_what_happens_at_one_is_known_at_the_other(sites):
    one, other = sites
    assert one.host_key == other.host_key
    table = one.open(bots=[None, "random", None])
    guest = other.table(table.id).seats[2]
    guest.table()
    assert one.host.get("tables").json()[0]["present"] == [2]
    guest.request("PUT", "marks", json={"marks": ["mine"]}).raise_for_status()
    assert table.seats[2].get("sheet").json()["marks"] == ["mine"]
    table.manage("links", seat=2).raise_for_status()
    assert refusal(guest.get("table")) == (410, "replaced")
    table.manage("end", text="Enough.").raise_for_status()
    again = table.play_again()
    assert other.table(table.id).play_again().id == again.id
    assert verify(table.match.records()).digest == table.match.digest
    guest = other.table(again.id).seats[1]
    again.delete().raise_for_status()
    assert refusal(guest.get("table")) == (410, "deleted")


def test_play_again_at_both_at_once_deals_one_game(sites, monkeypatch):
    one, other = sites
    table = one.open()
    table.manage("end", text="Enough.").raise_for_status()
    deal, meanwhile = one.lobby.host.rematch, []

    def deal_slowly(id):
        meanwhile.append(refusal(other.table(id).manage("rematch")))
        return deal(id)

    monkeypatch.setattr(one.lobby.host, "rematch", deal_slowly)
    assert table.play_again().id == other.table(table.id).play_again().id
    assert meanwhile == [(503, "offline")]
    assert len(list(one.lobby.host.matches())) == 2


def test_the_matches_of_other_programs_are_left_alone(sites):
    site = sites[0]
    with Host(site.folder) as host:
        id = host.create("cluedo")
        assert site.host.get("tables").json() == []
        assert refusal(site.host.request("DELETE", f"tables/{id}")) == (404, "wrong_link")
        assert list(host.matches()) == [id]
