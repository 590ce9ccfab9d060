import pytest

from deduction_core.gamekit import dispatch_table, handler_for
from deduction_core.games.cluedo.events import Declined, Passed, Refuted


def up(count, event):
    return count + 1


def down(count, event):
    return count - 1


def test_each_class_gets_its_own_handler():
    table = dispatch_table([Passed, Refuted], handler_for(Refuted, down), handler_for(Passed, up))
    assert table == {Passed: up, Refuted: down}
    assert type(table) is dict


@pytest.mark.parametrize(
    ("listed", "fault"),
    [
        ([], "not listed: Passed, Refuted"),
        ([Passed], "not listed: Refuted"),
        ([Passed, Refuted, Passed], "listed more than once: Passed"),
        ([Passed, Refuted, Declined], "listed but not expected: Declined"),
        ([Passed, Refuted, "passed"], "listed but not expected: 'passed'"),
        ([Passed, Passed], "not listed: Refuted; listed more than once: Passed"),
    ],
)
def test_a_table_that_does_not_list_each_class_once_is_refused(listed, fault):
    with pytest.raises(TypeError, match=f"each class once; {fault}$"):
        dispatch_table(iter([Passed, Refuted]), *(handler_for(cls, up) for cls in listed))
