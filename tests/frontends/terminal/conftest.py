import io
import sys

import pytest


@pytest.fixture
def play(deduction, monkeypatch, tmp_path):
    """Run `deduction play` in this process, and type these lines."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(flags, *typed):
        lines = b"".join((t if isinstance(t, bytes) else t.encode()) + b"\n" for t in typed)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines), encoding="utf-8"))
        return deduction("play", *flags)

    return run
