"""docs/protocol.md says what the server does."""

import os
import re
import subprocess
import sysconfig

from deduction_core import Match
from deduction_core.bots import advise
from deduction_core.hosting import Presenter
from frontends.stdio.faults import CODES
from frontends.stdio.methods import METHODS
from frontends.stdio.params import params_of
from tests.frontends.stdio.clients import SERVE
from tests.support import ROOT, need_program

PAGE = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")


def test_the_exchange_is_real():
    sent, replies = (re.findall(f"(?m)^{mark} (.*\n)", PAGE) for mark in ("-->", "<--"))
    assert len(sent) > 5
    assert subprocess.check_output(SERVE, input="".join(sent), text=True) == "".join(replies)


def test_the_first_game_runs(tmp_path):
    script = tmp_path / "first.mjs"
    script.write_text(re.search("(?s)```js\n(.*?)```", PAGE)[1])
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = [need_program("node"), script]
    told = subprocess.check_output(command, env=os.environ | {"PATH": path}, encoding="utf-8")
    match = Match.start("cluedo", 4, "friday")
    while not match.over:
        seat = match.to_act[0]
        match.act(seat, advise(match, seat, "notepad") if seat else match.legal(0)[0])
    assert told.splitlines() == [line.text for line in Presenter(match, 0).screen().lines]


def test_every_method_parameter_and_error_is_listed():
    for name, method in METHODS.items():
        declared = params_of(method.function)
        params = (key + "?" * (not param.required) for key, param in declared.items())
        listed = f"`{', '.join(params)}`" if declared else "none"
        assert f"| `{name}` | {listed} |" in PAGE
    for kind, code in CODES.items():
        assert f'| {code} | `kind: "{kind}"` |' in PAGE
