"""A host gives a screen's story by itself, and the notebook in either kind of words."""

import pytest

from deduction_core import BadOptions, story
from deduction_core.hosting import Host
from deduction_core.notebook import notebook
from tests.support import played


def test_lines_are_those_of_the_screen_or_of_the_log():
    match = played().at(9)
    with Host() as host:
        id = host.add(match)
        assert host.lines(id, 1, 3, "fr") == host.screen(id, 1, 3, "fr").lines
        assert list(host.lines(id, 1, in_play=False)) == list(story(match.seen_by(1)))
        with pytest.raises(BadOptions, match="since"):
            host.lines(id, 1, -1)


def test_the_notebook_can_name_the_players_as_the_log_does():
    match = played().at(9)
    with Host() as host:
        id = host.add(match)
        assert host.notebook(id, 1, in_play=False) == notebook(match.seen_by(1))
        assert host.notebook(id, 1).holders != notebook(match.seen_by(1)).holders
