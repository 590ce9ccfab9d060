import pickle
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deduction_core.notebook import Contradiction, solve
from deduction_core.notebook.notes import clash

ENTRIES = 9
families = st.lists(st.frozensets(st.integers(0, ENTRIES - 1), min_size=1), min_size=1, max_size=4)


def any_of(family):
    return lambda entries: any(members <= entries for members in family)


@settings(max_examples=100)
@given(families)
def test_no_clash_is_smaller_than_the_one_found(family):
    found = frozenset(clash.smallest_clash(ENTRIES, any_of(family)))
    assert found in family
    assert len(found) == min(map(len, family))


def test_a_search_that_grows_too_long_still_ends_on_a_clash_with_nothing_to_spare():
    family = [frozenset(range(1, 60, 2))]
    assert clash.smallest_clash(70, any_of(family)) == sorted(family[0])
    family = list(map(frozenset, combinations(range(12), 7)))
    assert len(clash.smallest_clash(12, any_of(family))) == 7


def test_a_late_pair_is_preferred_to_an_earlier_longer_clash():
    lines = ["deck classic", "players Ann Bob Cy", "Ann plum rope hall Bob"]
    lines += [f"Bob lacks {card}" for card in ("plum", "rope", "hall")] + ["Bob has rope"]
    with pytest.raises(Contradiction, match=r"line 5 \(Bob lacks Rope\) together with line 7") as e:
        solve("\n".join(lines))
    assert pickle.loads(pickle.dumps(e.value)).entries == ("line 5", "line 7")
