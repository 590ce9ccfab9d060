import sys

import pytest

from frontends.terminal.terminal import Terminal


def test_what_was_interrupted_is_not_printed_after_a_wipe(capsys, monkeypatch):
    def interrupt(text):
        raise KeyboardInterrupt

    terminal = Terminal("en")
    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", interrupt)
        with pytest.raises(KeyboardInterrupt):
            terminal.show("You hold Plum.")
    terminal.wipe()
    terminal.show("Pass the keyboard.")
    assert capsys.readouterr().out.strip() == "Pass the keyboard."
