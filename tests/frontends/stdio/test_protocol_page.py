"""docs/protocol.md says what the server does."""

import os
import re
import subprocess
import sysconfig

from deduction_core import story
from frontends.stdio.faults import CODES
from frontends.stdio.methods import METHODS
from frontends.stdio.params import params_of
from tests.frontends.stdio.clients import SERVE
from tests.support import ROOT, need_program, played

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
    assert told.splitlines() == [line.text for line in story(played().seen_by(0))]


def test_every_method_parameter_and_error_is_listed():
    for name, method in METHODS.items():
        params = (key + "?" * (not param.required) for key, param in params_of(method).items())
        assert f"| `{name}` | `{', '.join(params)}` |" in PAGE
    for kind, code in CODES.items():
        assert f'| {code} | `kind: "{kind}"` |' in PAGE
