import os
import subprocess
import sys

import pytest

from deduction_core import save
from tests.plugins import plugin_env, run_deduction
from tests.support import played

QUICK = '''
import sys
from frontends.quick_start import Flag, quick_start

@quick_start(store=Flag("URL", "Keep the matches here."))
def quick(store: str | None = None):
    """Start at once."""
    print(store, "typer" in sys.modules)
'''

ON_WINDOWS = """
import errno, sys
from frontends.cli import program
import frontends.console

def write(arguments):
    sys.platform = "win32"
    raise OSError(errno.EINVAL, "Invalid argument", *arguments)

program._run = write
program.main()
"""


def test_a_quick_command_loads_typer_only_for_its_flags(tmp_path):
    env = plugin_env(tmp_path, {"deduction.frontends": {"quick": "quick:quick"}}, {"quick": QUICK})
    assert run_deduction(env, "quick").stdout == "None False\n"
    assert run_deduction(env, "quick", "--store", "x").stdout == "x True\n"
    told = " ".join(run_deduction(env, "quick", "--help").stdout.split())
    assert "Start at once. Options: --store URL Keep the matches here." in told


def test_a_windows_code_page_gets_letters_for_the_suits(deduction, tmp_path):
    save(played("cluelo", names=["Zoë", "Łucja", "C", "D"]), tmp_path / "g.dlog")
    told = deduction("replay", tmp_path / "g.dlog").out
    assert set("♣♦♥♠Łë") <= set(told)
    command = [sys.executable, "-m", "frontends.cli", "replay", tmp_path / "g.dlog"]
    narrow = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    spelled = {"♣": "c", "♦": "d", "♥": "h", "♠": "s", "Ł": r"\u0141"}
    assert narrow.decode("cp1252") == told.translate(str.maketrans(spelled))


@pytest.mark.parametrize(
    ("stdout", "filename", "code"),
    [(subprocess.PIPE, [], 0), (subprocess.PIPE, ["a?.dlog"], 1), (subprocess.DEVNULL, [], 1)],
    ids=["pipe", "a file's error", "no pipe"],
)
def test_windows_s_error_for_a_closed_pipe_ends_quietly(stdout, filename, code):
    command = [sys.executable, "-c", ON_WINDOWS, *filename]
    done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "Invalid argument" in done.stderr) == (code, bool(code))
