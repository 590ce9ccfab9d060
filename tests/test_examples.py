import subprocess
import sys

from deduction_core import Said, load
from tests.support import ROOT


def run(example, *arguments, typed=""):
    command = [sys.executable, ROOT / "examples" / example, *arguments]
    return subprocess.run(
        command, input=typed, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def test_embed(tmp_path):
    printed = run("embed.py", tmp_path / "g.dlog")
    assert "Refused: you must play a detective card" in printed
    assert printed.endswith("Verified: True\n")


def test_the_chat_host_resumes_and_finishes_two_games_at_once(tmp_path):
    run(
        "chat_host.py",
        tmp_path,
        typed="a new cluedo\nb new cluelo\nc new chess\na Hello\nb 1\nb 1\n",
    )
    assert Said(0, "Hello") in load(tmp_path / "a.dlog").events(None)
    assert load(tmp_path / "b.dlog").step > 0
    printed = run("chat_host.py", tmp_path, typed="a 1\nb 1\n" * 1000)
    assert "[a] Player 0: “Hello”" in printed
    assert [load(path, verify=True).over for path in sorted(tmp_path.iterdir())] == [True, True]
