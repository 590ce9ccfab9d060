"""The document describes the real traffic."""

import json
from functools import cache
from typing import get_args

import pytest
from jsonschema import Draft7Validator, ValidationError

from deduction_core import LANGUAGES, to_plain
from frontends.stdio.methods import METHODS
from frontends.stdio.openrpc import document
from frontends.stdio.shapes import Lang
from tests.frontends.stdio.clients import Local
from tests.plugins import mole_env, plugin_env, run_deduction
from tests.support import played

described = cache(document)


def validate(data, schema):
    Draft7Validator({"allOf": [schema], "components": described()["components"]}).validate(data)


def part(name):
    return {"$ref": f"#/components/schemas/{name}"}


class Checked(Local):
    """Validates every request and every result."""

    def __init__(self):
        super().__init__()
        self.called = set()

    def __call__(self, method, **params):
        (entry,) = (entry for entry in described()["methods"] if entry["name"] == method)
        declared = {param["name"]: param for param in entry["params"]}
        assert {name for name in declared if declared[name]["required"]} <= params.keys()
        for name, value in params.items():
            validate(value, declared[name]["schema"])
        result = super().__call__(method, **params)
        validate(result, entry["result"]["schema"])
        self.called.add(method)
        return result


@pytest.mark.parametrize("game", ["cluedo", "cluelo"])
@pytest.mark.parametrize("lang", [None, "de"])
def test_the_traffic_of_every_method_is_valid(game, lang, tmp_path):
    with Checked() as call:
        call("hello", protocol=1)
        call("describe", game=game, lang=lang)
        match = call.new(game, seed=7, players=3, options={"names": ["A", "B", "C"]})
        seat = {"match": match, "seat": call.play(match, steps=4)["to_act"][0]}
        call("say", **seat, text="Hm.", lang=lang)
        for method in ("legal", "view", "events", "notebook"):
            call(method, **seat, lang=lang)
            call(method, match=match, seat=None, lang=lang)
        call("act", **seat, **call("advise", **seat), step=4, lang=lang)
        call("load", records=call("records", match=match)["records"], verify=True)
        path = tmp_path / "game.dlog"
        call("save", match=call("fork", match=match, step=2)["match"], path=str(path))
        path.write_bytes(path.read_bytes()[:-1])
        assert call("load", path=str(path))["warnings"]
        call("close", match=match)
        assert call.called == set(METHODS)


@pytest.mark.parametrize(
    ("game", "options"),
    [("cluedo", {}), ("cluedo", {"variant": "one_against_all"}), ("cluelo", {})],
)
def test_all_that_a_game_produces_is_valid(game, options):
    match = played(game, **options)
    header, *records = match.records()
    validate(header["options"], part(f"{game}.Options"))
    actions = {record["action"]["type"]: record["action"] for record in records[1:]}
    events = {event["type"]: event for record in records for event in record["events"]}
    for action in actions.values():
        validate(action, part(f"{game}.Action"))
    for event in events.values():
        del event["audience"]
        validate(event, part(f"{game}.Event"))
    for step in (*range(0, match.step, 9), match.step):
        validate(to_plain(match.at(step).view(step % 4)), part(f"{game}.View"))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("Action", {"type": "fly"}),
        ("cluedo.Action", {"type": "show"}),
        ("cluedo.Action", {"type": "show", "card": 3}),
        ("cluedo.Action", {"type": "end_turn", "card": "plum"}),
        ("cluedo.Options", {"variant": "other"}),
        ("Event", {"type": "said", "seat": 0}),
        ("View", {}),
        ("Status", {"match": "m1"}),
    ],
)
def test_wrong_data_is_not_valid(name, data):
    with pytest.raises(ValidationError):
        validate(data, part(name))


def test_the_languages_are_the_librarys():
    assert get_args(Lang) == LANGUAGES


def test_a_plug_in_is_described_and_a_broken_one_left_out(tmp_path):
    broken = {"deduction.games": {"broken": "broken:GAME"}}, {"broken": "print('noise'); 1 / 0"}
    done = run_deduction(mole_env(tmp_path, plugin_env(tmp_path, *broken)), "schema")
    schemas = json.loads(done.stdout)["components"]["schemas"]
    assert part("mole.Action") in schemas["Action"]["anyOf"]
    assert "broken.Action" not in schemas
    assert "broken is left out" in done.stderr
    for schema in schemas.values():
        Draft7Validator.check_schema(schema)
