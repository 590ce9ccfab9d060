"""Starts a command on a pseudo-terminal."""

import signal
import sys

import pexpect


def on_terminal(*arguments, **keywords):
    command = ["-m", "frontends.cli", *arguments]
    return pexpect.spawn(
        sys.executable, command, encoding="utf-8", timeout=120, preexec_fn=_hear_ctrl_c, **keywords
    )


def _hear_ctrl_c():
    # Tests that a shell script starts with `&` ignore it, and their children would too.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
