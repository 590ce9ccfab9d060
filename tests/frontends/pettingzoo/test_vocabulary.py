from copy import copy
from pathlib import Path

import attrs
import pytest

from deduction_core import Action, Chance, Choice, Legal, LimitExceeded, Match, Setup, Subset
from examples.mole.mole import MOLE
from frontends.pettingzoo.draft import Draft
from frontends.pettingzoo.vocabulary import Vocabulary, vocabulary_of
from tests.games.cluelo.table import SMALL_SCENARIO


def reachable(draft):
    """The action at the end of every path through the masks."""
    if draft.action is not None:
        return [draft.action]
    assert draft.offered
    found = []
    for symbol in draft.offered:
        branch = copy(draft)
        branch.written = list(draft.written)
        branch.write(symbol)
        found += reachable(branch)
    return found


def assert_same_actions(legal, vocabulary):
    found = reachable(Draft(legal, vocabulary))
    assert sorted(map(repr, found)) == sorted(map(repr, legal))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("cluedo", {}),
        ("cluedo", {"variant": "one_against_all"}),
        ("cluelo", {"judge": "human", "later_bet_cap": 0}),
        (MOLE, {}),
        (MOLE, {"leaders": True}),
        ("cluelo", {"judge": "storyteller", "scenario": SMALL_SCENARIO, "max_rounds": 2}),
    ],
)
def test_the_masks_lead_to_every_legal_action_once_and_to_nothing_else(game, options):
    vocabulary, types = vocabulary_of(Setup.of(game, 3, options)), set()
    for seed in range(3):
        match, chance = Match.start(game, 3, seed, options), Chance.seeded(seed)
        while not match.over:
            legal = match.legal(match.to_act[0])
            if (shape := tuple(choice.type for choice in legal.choices)) not in types:
                types.add(shape)
                assert_same_actions(legal, vocabulary)
            harmless = [choice for choice in legal.choices if choice.type != "accuse"]
            match.act(match.to_act[0], chance.pick(chance.pick(harmless or legal.choices)))
    assert len(types) >= 2


@attrs.frozen
class Left:
    left: int


@attrs.frozen
class Right:
    right: int


@attrs.frozen
class Odd(Action):
    type = "odd"
    first: object
    second: object


def test_values_without_a_symbol_are_reached_too():
    values = [-1, 1, True, 127, 128, 1280, None, "", "1", "a", "ab", "é", "\\u00e9", "(", "null"]
    values += [(), ((),), ("a",), ("a", "b"), (("a",), "b"), Left(1), Right(1)]
    choices = Choice(Odd, first=values, second=values[:9]), Choice(Odd, first=["a"], second=[()])
    assert_same_actions(Legal(choices), Vocabulary(["<odd>", '"a"']))


@pytest.mark.parametrize("size", range(6))
def test_every_subset_is_reached_once(size):
    choice = Choice(Odd, first=Subset([3, "a", 200, "ab", 0], size), second=Subset([1, 2], 1))
    assert_same_actions(Legal([choice]), Vocabulary(["<odd>", '"a"']))


def test_a_huge_subset_is_written_member_by_member():
    choice = Choice(Odd, first=Subset(range(60), 30), second=[1])
    draft = Draft(Legal([choice]), Vocabulary(["<odd>"]))
    assert len(draft.offered) == 31
    draft.write(max(draft.offered))
    assert draft.action == Odd(tuple(range(30, 60)), 1)


def test_what_was_added_later_has_symbols_only_where_it_is_used():
    def symbols(judge):
        options = {"judge": judge, "scenario": SMALL_SCENARIO, "max_rounds": 2}
        return set(vocabulary_of(Setup.of("cluelo", 3, options)).symbols)

    later = {"<give_verdict>", "<witness_answered>", "<seat,table,hand,secrets,story>"}
    assert later <= symbols("storyteller")
    assert later.isdisjoint(symbols("human"))
    view = Match.start("cluelo").view(0)
    usual = vocabulary_of(Setup.of("cluelo"))
    assert usual.symbols[usual.encode(view)[0]] == "<seat,table,hand,secrets>"


def test_what_has_no_symbol_is_spelled_in_ascii():
    vocabulary = Vocabulary([])
    assert [vocabulary.symbols[i] for i in vocabulary.encode(200)] == ["(", "50", "48", "48", ")"]


def test_ids_fit_in_16_bits():
    with pytest.raises(LimitExceeded):
        Vocabulary(f'"{number}"' for number in range(2**15))


def test_a_forced_move_takes_one_step():
    draft = Draft(Legal([Choice(Odd, first=[1], second=[2])]), Vocabulary(["<odd>"]))
    assert draft.action is None
    draft.write(*draft.offered)
    assert draft.action == Odd(1, 2)


@pytest.mark.parametrize("game", ["cluedo", "cluelo"])
@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_ids_are_those_that_were_released(game, players):
    released = Path(__file__).with_name(f"{game}.symbols").read_text(encoding="ascii").split()
    fixed = ["", *map(str, range(128)), "null", "false", "true", "[", "]", "(", ")"]
    assert list(vocabulary_of(Setup.of(game, players)).symbols) == fixed + released
