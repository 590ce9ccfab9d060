"""The examples in examples/node, built and run as their users would."""

import json
import shlex
import shutil
import subprocess

import pytest
from jsonschema import Draft7Validator
from referencing import Registry
from referencing.jsonschema import DRAFT7

from deduction_core import Match, story
from deduction_core.bots import advise
from frontends.stdio.openrpc import document
from tests.frontends.stdio.clients import SERVE
from tests.support import ROOT, missing, need_program, played

EXAMPLES = ROOT / "examples" / "node"
TYPED_USE = """
import { connect } from "./client.js";
import type { CluedoAction, CluedoView, CluedoEvent } from "./protocol.js";

const { call } = connect();
const show: CluedoAction = { type: "show", card: "plum" };
const cards = (view: CluedoView): string[] => view.hand.cards;
const text = (event: CluedoEvent): string => (event.type === "said" ? event.text : "");
// @ts-expect-error
const lacking: CluedoAction = { type: "accuse", suspect: "plum" };
// @ts-expect-error
call("view", { match: "m1" });
// @ts-expect-error
call("act", { match: "m1", seat: 0, action: { type: "fly" } });
// @ts-expect-error
(await call("act", { match: "m1", seat: 0, action: show })).digest;
"""


def node(*arguments, **keywords):
    if not (EXAMPLES / "node_modules").is_dir():
        missing("run `npm ci` in examples/node first")
    command = [need_program("node"), *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **keywords)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_typed_host_plays_the_same_games_as_python(tmp_path):
    copy = tmp_path / "node"
    made = shutil.ignore_patterns("node_modules", "dist", "protocol.d.ts")
    shutil.copytree(EXAMPLES, copy, ignore=made)
    (copy / "node_modules").symlink_to(EXAMPLES / "node_modules")
    (copy / "typed-use.ts").write_text(TYPED_USE)
    node("generate-types.js", input=json.dumps(document()), cwd=copy)
    node("node_modules/typescript/bin/tsc", cwd=copy)

    for game in ("cluedo", "cluelo"):
        *told, status = node("dist/host.js", game, "monday", *SERVE, cwd=copy).splitlines()
        match = Match.start(game, 4, "monday")
        while not match.over:
            seat = match.to_act[0]
            match.act(seat, advise(match, seat) if seat else match.legal(seat)[0])
        expected = {"step": match.step, "winners": list(match.winners), "digest": match.digest}
        assert json.loads(status) == expected
        assert told == [line.text for line in story(match.seen_by(0))]


def test_the_document_follows_the_openrpc_meta_schema():
    script = 'console.log(JSON.stringify(require("@open-rpc/meta-schema").openrpcDocument))'
    meta = json.loads(node("--input-type=commonjs", "-e", script, cwd=EXAMPLES))
    # It names JSON Schema draft 7 by an address of its own.
    draft7 = {"$ref": Draft7Validator.META_SCHEMA["$id"]}
    stand_in = {"allOf": [draft7], "definitions": {"JSONSchemaObject": Draft7Validator.META_SCHEMA}}
    known = Registry().with_resource(
        "https://meta.json-schema.tools", DRAFT7.create_resource(stand_in)
    )
    validator = Draft7Validator(
        json.loads(json.dumps(meta).replace("tools/#/", "tools#/")), registry=known
    )
    described = document()
    validator.validate(described)
    assert not validator.is_valid(described | {"methods": [{"name": "hello"}]})
    for method in described["methods"]:
        required = [param["required"] for param in method["params"]]
        assert required == sorted(required, reverse=True)


def test_the_lock_file_names_no_download_address():
    packages = json.loads((EXAMPLES / "package-lock.json").read_text())["packages"]
    assert "node_modules/json-rpc-2.0" in packages
    assert [name for name, entry in packages.items() if "resolved" in entry] == []


@pytest.mark.filterwarnings("error")
def test_the_bot_plays_without_a_fault_and_repeats_itself(monkeypatch):
    monkeypatch.setenv("DEDUCTION_BOT_TIMEOUT", "120")
    bot = "exec:" + shlex.join([need_program("node"), str(EXAMPLES / "bot.js")])
    first, again = (played("cluedo", 3, bots=[bot, "random", "random"]) for _ in range(2))
    assert (first.winners, first.digest) == ((0,), again.digest)
    assert played("cluelo", 3, bots=[bot, "random", "random"]).over
