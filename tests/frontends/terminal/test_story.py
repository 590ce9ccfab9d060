import pytest

from deduction_core import Line
from frontends.terminal.story import show_story
from frontends.terminal.terminal import Terminal


@pytest.mark.parametrize(("later", "times"), [(2, 1), (6, 2)])
def test_a_notice_has_a_row_of_its_own_and_is_repeated_after_much_else(capsys, later, times):
    turn = [Line(1, "You ask.", True), Line(1, "You see Rome.", False, notice=True)]
    show_story(turn + [Line(2, "A turn.", True)] * later, Terminal("en"), remind=True)
    assert capsys.readouterr().out.splitlines().count("! You see Rome.") == times
