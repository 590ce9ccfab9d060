import subprocess
import sys
from contextlib import contextmanager

from deduction_core import verify
from deduction_core.hosting import Host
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


@contextmanager
def chat(folder):
    """Gives a function that types a line, and reads on until the expected words come."""
    command = [
        sys.executable,
        ROOT / "examples" / "chat_host.py",
        folder,
        "cluelo",
        "north",
        "east",
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as host:

        def type_in(line, expected):
            print(line, file=host.stdin, flush=True)
            assert any(expected in printed for printed in host.stdout), expected

        try:
            yield type_in
        finally:
            host.kill()


def test_the_chat_host_seats_several_people_and_goes_on_after_a_kill(tmp_path):
    with chat(tmp_path) as type_in:
        type_in("", "[north] 1) ")
        type_in("north 1 4", "[east] 1) ")
        type_in("north 9", "[north] Refused")
        type_in("east 0", "[east] Refused: there is no number 0")
        type_in("east Hello", "east: “Hello”")
    with chat(tmp_path) as type_in:
        type_in("", "east: “Hello”")
        type_in("north resign", "resigns")
        type_in("east resign", "had written")
    with Host(tmp_path) as host:
        (id,) = host.matches(over=True)
        assert (host.summary(id).resigned, host.summary(id).move_seconds) == ((0, 1), 60)
        assert verify(host.match(id).records()).over
